file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shader_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)

add_library(pliant_render STATIC ${sources})
target_link_libraries(pliant_render PUBLIC pliant_gpu pliant_video glad PRIVATE ${CMAKE_DL_LIBS})
pliant_embed_files(pliant_render shaders.inc ${shader_files})
