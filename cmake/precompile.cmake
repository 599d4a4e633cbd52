# pliant_precompile(<set> <target>...)
# Lets the targets share the precompiled headers of a set, which spares a clean build a quarter of its time.

set(precompiled_common
    <algorithm> <array> <chrono> <cmath> <filesystem> <fstream> <functional> <map> <memory> <numeric> <optional>
    <random> <set> <span> <string> <variant> <vector> <fmt/format.h> <glm/glm.hpp>)
set(precompiled_tests ${precompiled_common} <gmock/gmock.h>)

function(pliant_precompile set)
  if(NOT CMAKE_BUILD_TYPE STREQUAL Release) # Unoptimised, GCC 16 would then fail on Eigen's prefetch.
    return()
  endif()
  set(owner pliant_precompiled_${set})
  if(NOT TARGET ${owner})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
    add_library(${owner} OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    target_precompile_headers(${owner} PRIVATE ${precompiled_${set}})
    target_link_libraries(${owner} PRIVATE fmt::fmt glm::glm $<$<STREQUAL:${set},tests>:GTest::gmock>)
  endif()
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endforeach()
  # They must agree, and a program would have -fPIE. The tests' own code gains nothing from more optimisation.
  foreach(target IN LISTS owner ARGN)
    target_compile_options(${target} PRIVATE -fPIC $<$<STREQUAL:${set},tests>:-O1>)
  endforeach()
endfunction()
