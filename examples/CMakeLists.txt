maquette_add_program(first_picture SOURCES first_picture.cpp LIBRARIES maquette::maquette)
