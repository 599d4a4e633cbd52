# CPack reads this for each generator. The Debian package depends on the libraries that the tarball bundles.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_directory)
set(CPACK_INSTALL_CMAKE_PROJECTS ${build_directory} pliant Unspecified /)
if(NOT CPACK_GENERATOR STREQUAL DEB)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_directory} pliant bundled /)
endif()
