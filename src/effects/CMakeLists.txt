add_subdirectory(environment)
add_subdirectory(states)

target_sources(maquette_library PRIVATE
    draw_context.cpp effect.cpp
    effect_annotation.cpp
    effect_lights.cpp
    effect_parameter.cpp
    effect_state.cpp
    field_parameters.cpp
    parameter_values.cpp
    part_material.cpp
    pass_needs.cpp
    pbr_constants.cpp
    pbr_effect.cpp
    pbr_state.cpp
    render_parameters.cpp
    shadow_caster.cpp
    shadow_catcher_effect.cpp
    stock_effects.cpp
    stock_shading.cpp
    stock_state.cpp
    tone_curves.cpp)
