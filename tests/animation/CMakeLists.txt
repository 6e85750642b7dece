find_package(hwy REQUIRED)

maquette_add_test(animation_test
    SOURCES allocation_counter.cpp animator_test.cpp kernel_test.cpp model_test.cpp reference.cpp
    LIBRARIES maquette::asset hwy::hwy rapidcheck)
