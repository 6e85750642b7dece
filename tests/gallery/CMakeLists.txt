# The build runs the generator. The lights are the last model that it writes.
add_custom_command(OUTPUT lights.glb COMMAND maquette_gallery . DEPENDS maquette_gallery)

maquette_add_test(maquette_gallery_tests SOURCES gallery_test.cpp lights.glb LIBRARIES maquette::asset)
target_compile_definitions(maquette_gallery_tests PRIVATE MAQUETTE_GALLERY_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
