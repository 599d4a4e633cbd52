# What every C++ target shares: the standard, warnings, ccache, sanitizers and where results go.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Pliant needs GCC 16 or newer, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, and configure with --fresh.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The build tree is laid out like an installation, so one relative search path serves both.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
# Unlike RUNPATH, RPATH also finds the libraries that the tarball's libraries need.
add_link_options(LINKER:--disable-new-dtags)

# The kernels are vectorised by hand, so -O3 would only lengthen the build.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Never fast-math: safe steps rely on IEEE rounding. Without errno, sqrt is one instruction.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wpedantic;-fno-math-errno>")

set(sanitizer_options -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
if(PLIANT_SANITIZE)
  add_compile_options(${sanitizer_options})
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizer_options})
endif()

find_program(PLIANT_CCACHE ccache)
if(PLIANT_CCACHE)
  # Relative paths let clones share one cache. It serves precompiled headers only with that sloppiness, and
  # its depend mode spares each miss a run of the preprocessor.
  foreach(language C CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${PLIANT_CCACHE})
  endforeach()
endif()
