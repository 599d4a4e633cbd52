file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pliant_viewer STATIC ${sources})
target_link_libraries(pliant_viewer PUBLIC pliant_render imgui_backends Threads::Threads PRIVATE PkgConfig::stb)

# Fonts and thumbnails are embedded, so that the program needs no files where it runs.
find_path(PLIANT_FONTS Inter-Medium.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)
file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/thumbnails/*.jpg)
pliant_embed_binaries(pliant_viewer assets.inc ${PLIANT_FONTS}/Inter-Medium.otf ${PLIANT_FONTS}/Inter-Bold.otf
                      ${thumbnails})
