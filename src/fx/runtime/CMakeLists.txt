target_sources(maquette_library PRIVATE
    automatic.cpp
    draw_values.cpp
    effect_description.cpp
    effect_file.cpp
    effect_module.cpp
    effect_values.cpp
    fx_effect.cpp
    fx_parameters.cpp
    fx_state.cpp
    parameter_layout.cpp)

if(NOT MAQUETTE_WITH_FX)
    target_sources(maquette_library PRIVATE no_compiler.cpp)
endif()
