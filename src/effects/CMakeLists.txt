target_sources(maquette_library PRIVATE effect.cpp effect_state.cpp pbr_effect.cpp)
