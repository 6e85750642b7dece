maquette_add_test(model_test
    SOURCES collection_test.cpp contract_test.cpp hand_built_test.cpp model_test.cpp stock_model_test.cpp tag_test.cpp
    LIBRARIES maquette_gpu_support rapidcheck)
maquette_add_test(mesh_model_test SOURCES mesh_model_test.cpp LIBRARIES maquette_gpu_support maquette_allocation_counter)
# Apart, so that ThreadSanitizer needs to build no other test.
maquette_add_test(thread_test SOURCES thread_test.cpp LIBRARIES maquette_gpu_support maquette_gltf_test_support)
maquette_add_test(model_animation_test SOURCES model_clips_test.cpp pose_reach_test.cpp
    LIBRARIES maquette_allocation_counter maquette_gpu_support maquette_model_generator)
maquette_add_test(character_reach_test SOURCES character_reach_test.cpp LIBRARIES maquette_gpu_support LABEL corpus)
