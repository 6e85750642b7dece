find_package(X11 REQUIRED)

add_custom_command(OUTPUT character.glb COMMAND maquette_character character.glb DEPENDS maquette_character)

maquette_add_test(viewer_test SOURCES desktop.cpp session_test.cpp viewer_test.cpp character.glb
    LIBRARIES maquette_viewer_session maquette_command_support X11::X11)
target_compile_definitions(viewer_test PRIVATE
    MAQUETTE_CHARACTER="${CMAKE_CURRENT_BINARY_DIR}/character.glb"
    MAQUETTE_VIEWER="$<TARGET_FILE:maquette_viewer>"
    MAQUETTE_WITH_FX=$<BOOL:${MAQUETTE_WITH_FX}>)
add_dependencies(viewer_test maquette_viewer)
if(MAQUETTE_BUILD_EXAMPLES)
    target_compile_definitions(viewer_test PRIVATE MAQUETTE_WINDOW_EXAMPLE="$<TARGET_FILE:window>")
    add_dependencies(viewer_test window)
endif()
