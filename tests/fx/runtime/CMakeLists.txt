maquette_add_test(fx_runtime_test
    SOURCES automatic_values_test.cpp fx_effect_test.cpp reload_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)
