# The engine is one shared library, linked once for each of PLIANT_CPU_LEVELS. The first lies in lib/ and the
# others in lib/glibc-hwcaps/<level>/, from where the loader takes the best that the processor has. Only
# the kernels are compiled for each level.

file(GLOB kernel_sources CONFIGURE_DEPENDS solver/*cpu_device.cpp)
file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER common_sources EXCLUDE REGEX "/solver/[a-z_]*cpu_device\\.cpp$")
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.toml)

file(GLOB models CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} material/models/*.hpp)
list(TRANSFORM models REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN models "" includes)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/material_models.inc CONTENT "${includes}")
install(FILES ${PROJECT_BINARY_DIR}/generated/material_models.inc DESTINATION include/pliant)

# What the engine's inner headers need. Its installed interface needs GLM alone.
add_library(pliant_engine_headers INTERFACE)
target_include_directories(pliant_engine_headers INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(pliant_engine_headers INTERFACE Eigen3::Eigen fmt::fmt glm::glm TBB::tbb xsimd)

add_library(pliant_engine_common OBJECT ${common_sources})
target_link_libraries(pliant_engine_common PUBLIC pliant_engine_headers Boost::filesystem Threads::Threads
                      tinyobjloader::tinyobjloader_double tomlplusplus::tomlplusplus)
target_link_libraries(pliant_engine_common PUBLIC assimp::assimp)
pliant_precompile(common pliant_engine_common)
pliant_unite(pliant_engine_common)
pliant_embed_files(pliant_engine_common presets.inc ${preset_files})

function(add_engine_library target level)
  add_library(${target} SHARED ${kernel_sources})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME pliant_engine)
  target_compile_options(${target} PRIVATE -march=${level})
  # Matrices of lanes are larger than the structs that GCC splits into registers by default.
  target_compile_options(${target} PRIVATE --param=sra-max-scalarization-size-Ospeed=4096)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:pliant_engine_common>)
  # The library keeps its own copy of a template that a program has compiled for another level.
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic)
endfunction()

set(levels ${PLIANT_CPU_LEVELS})
list(POP_FRONT levels baseline)
add_engine_library(pliant_engine ${baseline})
add_library(pliant::engine ALIAS pliant_engine)
set_target_properties(pliant_engine PROPERTIES EXPORT_NAME engine INSTALL_RPATH $ORIGIN)
target_compile_features(pliant_engine INTERFACE cxx_std_20)
target_link_libraries(pliant_engine PUBLIC glm::glm $<BUILD_INTERFACE:pliant_engine_headers>)
install(TARGETS pliant_engine EXPORT pliant RUNTIME_DEPENDENCY_SET bundled LIBRARY DESTINATION lib
        INCLUDES DESTINATION include/pliant)

foreach(level IN LISTS levels)
  add_engine_library(pliant_engine_${level} ${level})
  set_target_properties(pliant_engine_${level} PROPERTIES INSTALL_RPATH $ORIGIN/../..
                        EXPORT_COMPILE_COMMANDS OFF # clang-tidy reads the kernels once.
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps/${level})
  # A program built alone must not load a stale level.
  add_dependencies(pliant_engine pliant_engine_${level})
  install(TARGETS pliant_engine_${level} LIBRARY DESTINATION lib/glibc-hwcaps/${level})
endforeach()
