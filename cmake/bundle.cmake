# The component `bundled` holds the libraries that a tarball or a wheel needs, and their licences. A plain
# installation leaves it out, so that it never shadows the system's libraries.

# These come from the machine that runs it. Graphics drivers load into the process, and need that machine's
# own C and C++ runtimes.
set(system_libraries
    "^ld-linux" "^lib(c|dl|m|mvec|pthread|rt|gcc_s|stdc\\+\\+)\\.so" "^lib(E?GL|GLX|GLdispatch|OpenGL)\\.so")
install(RUNTIME_DEPENDENCY_SET bundled PRE_EXCLUDE_REGEXES ${system_libraries}
        LIBRARY DESTINATION lib COMPONENT bundled EXCLUDE_FROM_ALL)

# The last column of the table in licences.md names the package that holds each licence's text.
set(licence_table ${PROJECT_SOURCE_DIR}/third_party/licences.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${licence_table})
file(READ ${licence_table} table)
string(REGEX MATCHALL "\\| `[^`]+` \\|\n" packages "${table}")
list(TRANSFORM packages REPLACE "[|` \n]" "")
if(SKBUILD)
  set(where_present OPTIONAL) # pip also builds on machines without Debian's packages, or the viewer's.
endif()
foreach(package IN LISTS packages)
  file(REAL_PATH /usr/share/doc/${package}/copyright text)
  install(FILES ${text} DESTINATION share/pliant/licences RENAME ${package}.txt ${where_present}
          COMPONENT bundled EXCLUDE_FROM_ALL)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/MPL-2.0
        DESTINATION share/pliant/licences ${where_present} COMPONENT bundled EXCLUDE_FROM_ALL)
