if(NOT MAQUETTE_WITH_FX)
    return()
endif()

add_subdirectory(drawing)
add_subdirectory(preprocessor)
add_subdirectory(effect)
add_subdirectory(runtime)
add_subdirectory(states)
