target_sources(maquette_library PRIVATE
    constant_block.cpp
    global_values.cpp
    objects.cpp
    parameters.cpp
    samplers.cpp
    state_assignments.cpp
    techniques.cpp)
