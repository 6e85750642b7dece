# Effects made from what the compiler gives.

if(NOT MAQUETTE_WITH_FX)
    return()
endif()

# The compiler.
