maquette_add_test(effects_test
    SOURCES parameter_test.cpp pbr_effect_test.cpp stock_effects_test.cpp
    LIBRARIES maquette_gpu_support)

maquette_add_test(pbr_shading_test
    SOURCES pbr_lighting_test.cpp pbr_materials_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)

maquette_add_test(environment_test
    SOURCES environment_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)

maquette_add_test(xna_renders_test SOURCES xna_renders_test.cpp LIBRARIES maquette_gpu_support LABEL corpus)
