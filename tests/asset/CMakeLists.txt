find_package(hwy REQUIRED)

maquette_add_test(environment_filter_test SOURCES environment_filter_test.cpp LIBRARIES maquette::asset)

maquette_add_test(asset_tests
    SOURCES array_scans_test.cpp levels_test.cpp mesh_processing_test.cpp model_data_test.cpp
        validate_test.cpp values_test.cpp
    LIBRARIES maquette::asset hwy::hwy)
