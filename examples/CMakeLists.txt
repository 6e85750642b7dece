maquette_add_program(first_picture SOURCES first_picture.cpp LIBRARIES maquette::maquette)
maquette_add_program(mesh_loop SOURCES mesh_loop.cpp LIBRARIES maquette::maquette)

find_package(SDL2 QUIET)
if(SDL2_FOUND)
    find_package(Vulkan 1.3 REQUIRED)
    maquette_add_program(window SOURCES window.cpp LIBRARIES maquette::maquette SDL2::SDL2 Vulkan::Headers)
endif()
