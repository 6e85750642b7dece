maquette_add_program(maquette_character
    SOURCES body.cpp clips.cpp face.cpp glb_writer.cpp head.cpp main.cpp mesh.cpp rig.cpp shapes.cpp texture.cpp
    LIBRARIES maquette_modeling)
set_target_properties(maquette_character PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
