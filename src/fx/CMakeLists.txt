# Effects made from what the compiler gives.
target_sources(maquette_library PRIVATE tokens.cpp)
add_subdirectory(runtime)
add_subdirectory(states)

if(NOT MAQUETTE_WITH_FX)
    return()
endif()

# The compiler.
add_subdirectory(preprocessor)
add_subdirectory(shader)
