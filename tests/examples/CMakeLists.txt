maquette_add_test(examples_test SOURCES examples_test.cpp LIBRARIES maquette_command_support maquette::asset)
target_compile_definitions(examples_test PRIVATE
    MAQUETTE_ATTACHMENT="$<TARGET_FILE:attachment>"
    MAQUETTE_BLENDING="$<TARGET_FILE:blending>"
    MAQUETTE_CROWD="$<TARGET_FILE:crowd>"
    MAQUETTE_CHARACTER="${PROJECT_BINARY_DIR}/tests/character/character.glb"
    MAQUETTE_FIRST_PICTURE="$<TARGET_FILE:first_picture>"
    MAQUETTE_MESH_LOOP="$<TARGET_FILE:mesh_loop>")
# The character's tests generate its file.
add_dependencies(examples_test maquette_character_tests attachment blending crowd first_picture mesh_loop)
target_compile_definitions(examples_test PRIVATE MAQUETTE_TAGS="$<TARGET_FILE:tags>")
add_dependencies(examples_test tags)
target_compile_definitions(examples_test PRIVATE MAQUETTE_PICKING="$<TARGET_FILE:picking>")
add_dependencies(examples_test picking)
target_compile_definitions(examples_test PRIVATE
    MAQUETTE_LEVELS_OF_DETAIL="$<TARGET_FILE:levels_of_detail>"
    MAQUETTE_RIPPLING_TERRAIN="$<TARGET_FILE:rippling_terrain>")
add_dependencies(examples_test levels_of_detail rippling_terrain)
if(MAQUETTE_WITH_FX)
    target_compile_definitions(examples_test PRIVATE
        MAQUETTE_EXAMPLE_EFFECTS="${PROJECT_SOURCE_DIR}/examples/effects"
        MAQUETTE_PART_EFFECTS="$<TARGET_FILE:part_effects>"
        MAQUETTE_TOON_CROWD="$<TARGET_FILE:toon_crowd>")
    add_dependencies(examples_test part_effects toon_crowd)
endif()
