maquette_add_test_library(maquette_cnb_test_support
    SOURCES cna_samples.cpp cnb_file.cpp every_feature.cpp ../cnj/cnj_files.cpp
    LIBRARIES maquette::asset fmt::fmt)
maquette_add_test(maquette_cnb_tests
    SOURCES compiled_model_test.cpp container_test.cpp schema2_test.cpp
        stored_levels_test.cpp texture_schema_test.cpp
    LIBRARIES maquette_cnb_test_support maquette_model_generator)
target_compile_definitions(maquette_cnb_tests PRIVATE MAQUETTE_CNB_FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/../kept/every_feature.cnb")
