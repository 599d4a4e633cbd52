# The headers and the CMake package that `cmake --install` adds to the program and the library.
include(CMakePackageConfigHelpers)

install(DIRECTORY engine DESTINATION include/pliant FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY docs scenes DESTINATION share/pliant OPTIONAL)
install(FILES README.md CHANGELOG.md DESTINATION share/pliant)
install(FILES third_party/licences.md DESTINATION share/pliant/third_party)

install(EXPORT pliant NAMESPACE pliant:: FILE pliant-targets.cmake DESTINATION lib/cmake/pliant)
write_basic_package_version_file(pliant-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/pliant-config.cmake ${PROJECT_BINARY_DIR}/pliant-config-version.cmake
        DESTINATION lib/cmake/pliant)
