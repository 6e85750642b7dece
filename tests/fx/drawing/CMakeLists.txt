maquette_add_test(fx_drawing_test SOURCES clipping_test.cpp instancing_test.cpp posing_test.cpp tags_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)
