maquette_add_test_library(maquette_test_support SOURCES files.cpp LIBRARIES GTest::gtest fmt::fmt)
target_compile_definitions(maquette_test_support PRIVATE MAQUETTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

maquette_add_test_library(maquette_gpu_support SOURCES gpu.cpp models.cpp LIBRARIES maquette::maquette maquette_test_support)
maquette_add_test_library(maquette_allocation_counter SOURCES allocation_counter.cpp)
maquette_add_test_library(maquette_model_generator SOURCES model_difference.cpp model_generator.cpp LIBRARIES maquette::asset)
