maquette_add_program(maquette_gallery
    SOURCES exhibit_writer.cpp exhibits.cpp main.cpp props.cpp
    LIBRARIES maquette_modeling)
set_target_properties(maquette_gallery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
