# What the command line shares with the Python module.
set(headless_sources cli/choose_device.cpp cli/report.cpp)
add_library(pliant_headless STATIC ${headless_sources})
target_link_libraries(pliant_headless PUBLIC pliant_gpu PRIVATE nlohmann_json::nlohmann_json)
if(NOT PLIANT_PROGRAM)
  return()
endif()

add_subdirectory(video)
add_subdirectory(render)
add_subdirectory(viewer)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_library(pliant_bench STATIC ${bench_sources})
target_link_libraries(pliant_bench PUBLIC pliant::engine PRIVATE pliant_render nlohmann_json::nlohmann_json)
pliant_embed_files(pliant_bench bench_scripts.inc ${CMAKE_CURRENT_SOURCE_DIR}/bench/time_steps.py)

file(GLOB cli_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.cpp)
list(REMOVE_ITEM cli_sources ${headless_sources})
add_executable(pliant main.cpp ${cli_sources})
target_compile_definitions(pliant PRIVATE PLIANT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pliant PRIVATE pliant_bench pliant_headless pliant_viewer CLI11::CLI11
                      nlohmann_json::nlohmann_json)
pliant_precompile(common pliant pliant_bench pliant_headless pliant_render pliant_video pliant_viewer)
pliant_unite(pliant pliant_bench pliant_headless pliant_render pliant_video pliant_viewer)
install(TARGETS pliant RUNTIME_DEPENDENCY_SET bundled RUNTIME DESTINATION bin)
