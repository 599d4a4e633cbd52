file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_video STATIC ${sources})
target_link_libraries(pliant_video PUBLIC pliant::engine PRIVATE PkgConfig::stb Threads::Threads)
