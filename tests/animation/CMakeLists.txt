find_package(hwy REQUIRED)

maquette_add_test(animation_test
    SOURCES animator_test.cpp kernel_test.cpp model_test.cpp property_test.cpp reference.cpp
    LIBRARIES maquette::asset maquette_allocation_counter hwy::hwy rapidcheck)
