find_package(draco REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)

maquette_add_test_library(maquette_gltf_test_support SOURCES gltf_file.cpp LIBRARIES maquette::asset fmt::fmt GTest::gtest)
maquette_add_test(maquette_gltf_tests
    SOURCES container_test.cpp geometry_test.cpp import_test.cpp material_test.cpp pointer_test.cpp scene_test.cpp uri_test.cpp
    LIBRARIES maquette_gltf_test_support hwy::hwy)
maquette_add_test(maquette_gltf_saved_tests SOURCES gate_test.cpp limits_test.cpp saved_files_test.cpp
    LIBRARIES maquette_gltf_test_support maquette_image_support)
maquette_add_test(maquette_gltf_posing_tests SOURCES posing_test.cpp
    LIBRARIES maquette_gltf_test_support maquette_gpu_support)
maquette_add_test(maquette_gltf_decoding_tests SOURCES decoding_test.cpp
    LIBRARIES maquette_gltf_test_support draco::draco meshoptimizer::meshoptimizer PkgConfig::maquette_webp)
target_compile_definitions(maquette_gltf_decoding_tests PRIVATE MAQUETTE_GLTF_MANUAL="${PROJECT_SOURCE_DIR}/docs/gltf.md")
add_subdirectory(write)
