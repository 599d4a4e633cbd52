# Puts the consumer among the compile commands, where clang-tidy looks for it.
add_library(package_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(package_consumer PRIVATE pliant::engine)

if(PLIANT_SANITIZE)
  return() # A sanitized library is not one to install.
endif()

set(levels ${PLIANT_CPU_LEVELS})
list(POP_FRONT levels)
add_test(NAME Package.LibraryServesAnotherProject
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME Package.TarballRunsAnywhere
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tarball_test.sh ${PROJECT_BINARY_DIR} ${levels})
add_test(NAME Package.DebRunsOnDebiansLibraries COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deb_test.sh ${PROJECT_BINARY_DIR})
# All write the build tree's installation manifest.
set_tests_properties(Package.LibraryServesAnotherProject Package.TarballRunsAnywhere Package.DebRunsOnDebiansLibraries
                     PROPERTIES LABELS test_package RESOURCE_LOCK installation)
