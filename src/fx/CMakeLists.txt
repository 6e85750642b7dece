# Effects made from what the compiler gives.
add_subdirectory(states)

if(NOT MAQUETTE_WITH_FX)
    return()
endif()

# The compiler.
target_sources(maquette_library PRIVATE tokens.cpp)
add_subdirectory(preprocessor)
