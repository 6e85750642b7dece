maquette_add_test(kept_files_test
    SOURCES kept_files_test.cpp kept_models.cpp
    LIBRARIES maquette_cnb_test_support maquette_model_generator)
target_compile_definitions(kept_files_test PRIVATE MAQUETTE_KEPT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
