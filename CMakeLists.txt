cmake_minimum_required(VERSION 4.4)
project(pliant VERSION 0.1.0 DESCRIPTION "A soft-body sandbox" LANGUAGES C CXX)

option(PLIANT_CUDA "Build the CUDA executor where nvcc 12.4 or newer is found" ON)
option(PLIANT_PROGRAM "Build the program, with its viewer" ON)
option(PLIANT_PYTHON "Build the Python module" OFF)
option(PLIANT_TESTS "Build the tests, which need the program" ON)
option(PLIANT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(PLIANT_CPU_LEVELS "x86-64;x86-64-v3;x86-64-v4" CACHE STRING
    "Values of -march for the CPU kernels: the baseline, then any glibc-hwcaps levels")

include(cmake/compiler.cmake)
include(cmake/cuda.cmake)
include(cmake/embed_files.cmake)
include(cmake/precompile.cmake)
include(third_party/dependencies.cmake)

add_subdirectory(engine)
add_subdirectory(gpu)
add_subdirectory(app)
if(PLIANT_PYTHON)
  add_subdirectory(python)
endif()
if(PLIANT_TESTS AND PLIANT_PROGRAM)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/bundle.cmake)
if(NOT SKBUILD) # A wheel holds only the module and what it loads.
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()
