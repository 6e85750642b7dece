# Effects made from what the compiler gives.
target_sources(maquette_library PRIVATE tokens.cpp)
add_subdirectory(runtime)
add_subdirectory(states)

if(NOT MAQUETTE_WITH_FX)
    return()
endif()

# The compiler.
target_sources(maquette_library PRIVATE budget.cpp compile_effect.cpp)
add_subdirectory(preprocessor)
add_subdirectory(syntax)
add_subdirectory(effect)
add_subdirectory(shader)
