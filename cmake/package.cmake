# `cpack` makes the tarball, and `cpack -G DEB` the Debian package.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME pliant-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_contents.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The Pliant developers")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Simulates soft solids and cloth, in a window or from the command line.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the program starts or opens as it runs, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, libegl1, libgl1, tetgen")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libglm-dev) # For the engine's headers.
include(CPack)
