target_sources(maquette_library PRIVATE pass_states.cpp)
if(MAQUETTE_WITH_FX)
    target_sources(maquette_library PRIVATE resolve_states.cpp state_reader.cpp)
endif()
