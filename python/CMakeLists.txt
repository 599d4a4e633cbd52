# The extension pliant._core. Both in the build tree's python/ and in a wheel, it lies in the package, beside
# a lib/ that holds the engine for each CPU level.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/pliant)
pybind11_add_module(pliant_python NO_EXTRAS core/scene.cpp core/simulation.cpp)
set_target_properties(pliant_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      INSTALL_RPATH $ORIGIN/lib)
target_compile_definitions(pliant_python PRIVATE PLIANT_VERSION="${PROJECT_VERSION}")
target_link_libraries(pliant_python PRIVATE pliant_headless)
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${package}/lib SYMBOLIC)

if(SKBUILD)
  install(TARGETS pliant_python RUNTIME_DEPENDENCY_SET bundled LIBRARY DESTINATION .)
  install(FILES /usr/share/doc/pybind11-dev/copyright DESTINATION share/pliant/licences RENAME pybind11.txt OPTIONAL)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pliant pliant/*)
list(REMOVE_ITEM sources __pycache__)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pliant/${source} ${package}/${source} SYMBOLIC)
endforeach()
