find_package(hwy REQUIRED)

maquette_add_test(animation_test
    SOURCES add_clips_test.cpp animator_test.cpp event_test.cpp kernel_test.cpp mixing_test.cpp model_test.cpp
        property_test.cpp reference.cpp root_motion_test.cpp
    LIBRARIES maquette::asset maquette_allocation_counter hwy::hwy rapidcheck)
