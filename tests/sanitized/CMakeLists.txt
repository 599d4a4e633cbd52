# The rest of the engine under ASan and UBSan, as a library that stands in for the usual one. The program and the
# quicker tests are only linked again to load it.

get_target_property(sources pliant_engine_common SOURCES)
add_library(pliant_engine_sanitized SHARED ${sources} $<TARGET_OBJECTS:pliant_engine>)
pliant_unite(pliant_engine_sanitized)
set_target_properties(pliant_engine_sanitized PROPERTIES OUTPUT_NAME pliant_engine
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/sanitized
                      EXPORT_COMPILE_COMMANDS OFF) # clang-tidy reads the sources once.
target_compile_options(pliant_engine_sanitized PRIVATE ${checked_options})
target_link_options(pliant_engine_sanitized PRIVATE ${sanitizer_options} LINKER:-Bsymbolic)
target_link_libraries(pliant_engine_sanitized PRIVATE $<TARGET_PROPERTY:pliant_engine_common,LINK_LIBRARIES>)

# Usage: add_sanitized_test(<test> <program> <argument>...)
function(add_sanitized_test name program)
  set(twin ${program}_sanitized)
  if(NOT TARGET ${twin})
    add_executable(${twin} $<TARGET_OBJECTS:${program}>)
    set_target_properties(${twin} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/sanitized LINKER_LANGUAGE CXX)
    target_link_options(${twin} PRIVATE ${sanitizer_options})
    target_link_libraries(${twin} PRIVATE $<TARGET_PROPERTY:${program},LINK_LIBRARIES>)
    add_dependencies(${twin} pliant_engine_sanitized)
  endif()
  add_test(NAME Sanitized.${name} COMMAND ${twin} ${ARGN})
  set_tests_properties(Sanitized.${name} PROPERTIES LABELS test_sanitized)
endfunction()

# Unoptimised, the larger meshes and longer plays would take minutes: scripts/test-sanitized has those.
add_sanitized_test(contact_start test_engine_contact_start --gtest_filter=*Cloth*:*/Overlap.*/0:*/Touching.*/0)
add_sanitized_test(fields test_engine_fields)
add_sanitized_test(mesh test_engine_mesh --gtest_filter=Read*:TetFileBody.*:Sheet.*:Tube.*:ClothMesh.*:SurfaceTree.*)
add_sanitized_test(play test_engine_play --gtest_filter=-*RandomPlay*:*PresetPlay*:Ball.*)
add_sanitized_test(property test_engine_property)
add_sanitized_test(rig test_engine_rig --gtest_filter=-Fox.*:ClipFlesh.*)
add_sanitized_test(scene test_engine_scene --gtest_filter=-MeshScene.*:*TetsItGets)
add_sanitized_test(exports pliant run hanging-blocks --frames 3 --device cpu --out frames --format obj --format vtu
                   --format pc2 --format usd --report report.json)
