find_package(hwy REQUIRED)

maquette_add_test(asset_tests SOURCES mesh_processing_test.cpp model_data_test.cpp LIBRARIES maquette::asset hwy::hwy)
