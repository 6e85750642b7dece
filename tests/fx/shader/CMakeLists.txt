maquette_add_test(fx_shader_test
    SOURCES cache_test.cpp compiler_test.cpp language_test.cpp stages_test.cpp
    LIBRARIES maquette_gpu_support)
