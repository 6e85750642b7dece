# The build runs the generator, so that the tests share its output. The second file is a second run.
foreach(name character again)
    add_custom_command(OUTPUT ${name}.glb COMMAND maquette_character ${name}.glb DEPENDS maquette_character)
endforeach()

maquette_add_test(maquette_character_tests SOURCES character_test.cpp character.glb again.glb LIBRARIES maquette::asset)
target_compile_definitions(maquette_character_tests PRIVATE MAQUETTE_CHARACTER_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
