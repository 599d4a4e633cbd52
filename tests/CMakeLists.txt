# One program for each folder: tests/engine/mesh/*.cpp is the target test_engine_mesh, which is also the
# CTest label of its tests.
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(pliant_test_support STATIC ${support_sources})
target_link_libraries(pliant_test_support PUBLIC pliant::engine GTest::gmock Boost::filesystem
                      nlohmann_json::nlohmann_json rapidcheck PRIVATE CGAL::CGAL)
# Nothing names that file's object, so the linker would leave it out.
target_link_options(pliant_test_support INTERFACE LINKER:--undefined=pliant_private_cache)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "PLIANT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PLIANT_PROGRAM=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/pliant\"")

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER test_sources EXCLUDE REGEX "^(fuzz|package)/")
foreach(source IN LISTS test_sources)
  if(${CMAKE_CURRENT_SOURCE_DIR}/${source} IN_LIST support_sources)
    continue()
  endif()
  cmake_path(GET source PARENT_PATH folder)
  string(REPLACE "/" "_" target test_${folder})
  if(NOT TARGET ${target})
    add_executable(${target})
    list(APPEND programs ${target})
    target_link_libraries(${target} PRIVATE pliant_test_support GTest::gmock_main)
    if(NOT folder STREQUAL engine/checking) # It has options of its own, below.
      pliant_precompile(tests ${target})
    endif()
    if(NOT folder MATCHES "^(engine|support)")
      target_link_libraries(${target} PRIVATE pliant_bench pliant_gpu pliant_viewer)
      add_dependencies(${target} pliant)
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES LABELS ${target})
  endif()
  target_sources(${target} PRIVATE ${source})
endforeach()
pliant_unite(${programs})

# It instantiates every kernel and solver for itself, so those are always checked at the cost of one file.
set(checked_options -O0 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS ${sanitizer_options})
target_compile_options(test_engine_checking PRIVATE ${checked_options})
target_link_options(test_engine_checking PRIVATE ${sanitizer_options})

if(NOT PLIANT_SANITIZE)
  add_subdirectory(sanitized)
endif()

# The player's tests again, with all that its threads share under TSan. That replaces the heap, which one test weighs.
if(NOT PLIANT_SANITIZE)
  file(GLOB threaded CONFIGURE_DEPENDS app/player/*.cpp ${PROJECT_SOURCE_DIR}/app/viewer/player/*.cpp)
  add_executable(test_player_threads ${threaded})
  pliant_unite(test_player_threads)
  set_target_properties(test_player_threads PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # clang-tidy reads them once.
  target_compile_options(test_player_threads PRIVATE -O0 -g1 -fsanitize=thread)
  target_link_options(test_player_threads PRIVATE -fsanitize=thread)
  target_link_libraries(test_player_threads PRIVATE pliant_test_support pliant_viewer GTest::gmock_main)
  add_test(NAME Player.HasNoDataRace COMMAND test_player_threads --gtest_filter=-*.LeaksNothing*)
  set_tests_properties(Player.HasNoDataRace PROPERTIES LABELS test_player_threads ENVIRONMENT
                       TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/app/player/tsan_suppressions.txt)
endif()

# Puts it among the compile commands, where clang-tidy looks for it.
add_library(fuzz_reader OBJECT EXCLUDE_FROM_ALL fuzz/fuzz_reader.cpp)
target_link_libraries(fuzz_reader PRIVATE pliant::engine)

add_subdirectory(package)
if(PLIANT_PYTHON)
  add_subdirectory(python)
endif()
