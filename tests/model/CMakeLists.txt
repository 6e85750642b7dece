maquette_add_test(model_test
    SOURCES collection_test.cpp contract_test.cpp hand_built_test.cpp model_test.cpp stock_model_test.cpp tag_test.cpp
    LIBRARIES maquette_gpu_support rapidcheck)
maquette_add_test(mesh_model_test SOURCES mesh_model_test.cpp LIBRARIES maquette_gpu_support maquette_allocation_counter)
# Apart, so that ThreadSanitizer needs to build no other test.
maquette_add_test(thread_test SOURCES thread_test.cpp LIBRARIES maquette_gpu_support maquette_gltf_test_support)
