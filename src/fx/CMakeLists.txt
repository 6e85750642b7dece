# Effects made from what the compiler gives.
target_sources(maquette_library PRIVATE tokens.cpp)
add_subdirectory(runtime)
add_subdirectory(states)
# For the preprocessor. It brings a compiler flag, so MAQUETTE_WITH_FX would otherwise recompile every layer.
target_link_libraries(maquette_library PRIVATE PkgConfig::maquette_utf8proc)

if(NOT MAQUETTE_WITH_FX)
    return()
endif()

# The compiler.
target_sources(maquette_library PRIVATE budget.cpp compile_effect.cpp)
add_subdirectory(preprocessor)
add_subdirectory(syntax)
add_subdirectory(effect)
add_subdirectory(shader)
