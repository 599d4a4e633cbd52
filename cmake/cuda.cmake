# Enables CUDA where a recent enough nvcc works, and sets PLIANT_HAS_CUDA.

set(PLIANT_HAS_CUDA OFF)
if(PLIANT_CUDA)
  # The code for 8.0 also runs on 8.6 and 8.9, and later GPUs compile the PTX of 9.0.
  set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "GPU architectures")
  find_package(CUDAToolkit 12.4 QUIET) # Conditional graph nodes arrived in 12.4.
  if(CUDAToolkit_FOUND AND NOT CMAKE_CUDA_COMPILER)
    # nvcc refuses a g++ or glibc newer than it knows, and enable_language would then stop the build. CUDA 13 knows
    # GCC 15, so the host side of the .cu files may need an older compiler than the rest.
    foreach(name $ENV{CUDAHOSTCXX} ${CMAKE_CXX_COMPILER} g++-15 g++-14 g++-13 g++-12)
      unset(host)
      find_program(host ${name} NO_CACHE)
      execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${host} -std=c++20 -x cu -c /dev/null -o nvcc_check.o
                      WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/CMakeFiles RESULT_VARIABLE nvcc_status ERROR_QUIET)
      if(nvcc_status EQUAL 0)
        set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "CUDA compiler")
        set(CMAKE_CUDA_HOST_COMPILER ${host} CACHE FILEPATH "The compiler that nvcc calls")
        break()
      endif()
    endforeach()
  endif()
  if(CUDAToolkit_FOUND AND CMAKE_CUDA_COMPILER)
    enable_language(CUDA)
    # Or programs would link that compiler's older libstdc++.
    list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/lib/gcc/")
    set(PLIANT_HAS_CUDA ON)
  endif()
endif()

if(NOT PLIANT_HAS_CUDA)
  message(STATUS "Building without CUDA (it needs PLIANT_CUDA=ON and nvcc 12.4 or newer, and a g++ that it supports)")
  return()
endif()

# nvcc 13.0 has no later standard, so the headers that it reads keep to this one.
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)

set(PLIANT_CUDA_OPTIONS
    # Errors in every build: a kernel that calls a host function only warns, and compiles to nothing.
    --Werror=all-warnings
    --expt-relaxed-constexpr
    --diag-suppress=20012 # GLM marks defaulted constructors __device__.
    -Xcompiler=-Wall,-Wextra)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  # These cost speed alone, and vary with the toolkit's version: they must not stop a user's build.
  list(APPEND PLIANT_CUDA_OPTIONS -Xptxas=--warn-on-double-precision-use,--warn-on-spills)
endif()
