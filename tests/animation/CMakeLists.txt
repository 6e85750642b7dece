find_package(hwy REQUIRED)

maquette_add_test(animation_test
    SOURCES add_clips_test.cpp animator_test.cpp event_test.cpp kernel_test.cpp mixing_test.cpp model_test.cpp
        property_test.cpp reference.cpp root_motion_test.cpp
    LIBRARIES maquette::asset maquette_allocation_counter hwy::hwy rapidcheck)

find_package(simdjson REQUIRED)
maquette_add_test_library(maquette_stored_clips SOURCES stored_clips.cpp LIBRARIES simdjson::simdjson)
maquette_add_test(clip_size_test SOURCES clip_size_test.cpp LIBRARIES maquette_stored_clips maquette_gltf_test_support)
maquette_add_test(clip_size_corpus_test SOURCES clip_size_corpus_test.cpp
    LIBRARIES maquette_stored_clips maquette::asset LABEL corpus)
