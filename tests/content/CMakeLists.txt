maquette_add_test(content_test
    SOURCES changing_files_test.cpp content_manager_test.cpp
    LIBRARIES maquette_gpu_support maquette_gltf_test_support maquette_xnb_test_support)

if(MAQUETTE_WITH_FX)
    maquette_add_test(content_effects_test
        SOURCES content_effects_test.cpp
        LIBRARIES maquette_gpu_support maquette_gltf_test_support maquette_xnb_test_support)
endif()
