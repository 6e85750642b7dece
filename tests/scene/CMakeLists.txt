find_package(hwy REQUIRED)

maquette_add_test(scene_test SOURCES feature_test.cpp lighting_test.cpp scene_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter hwy::hwy_contrib rapidcheck)
maquette_add_test(spatial_graph_test SOURCES spatial_graph_test.cpp
    LIBRARIES maquette::maquette maquette_allocation_counter hwy::hwy)
maquette_add_test(object_test SOURCES object_animation_test.cpp object_tree_test.cpp queue_test.cpp wide_transform_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter maquette_model_generator hwy::hwy_contrib)
maquette_add_test(tag_test SOURCES tag_picture_test.cpp tag_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)
maquette_add_test(query_test SOURCES query_property_test.cpp query_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter maquette_model_generator hwy::hwy_contrib)
maquette_add_test(geometry_kinds_test SOURCES geometry_kinds_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)
maquette_add_test(debug_test SOURCES debug_lines_test.cpp debug_views_test.cpp
    LIBRARIES maquette_gpu_support maquette_allocation_counter)
target_compile_definitions(debug_test PRIVATE MAQUETTE_WITH_FX=$<BOOL:${MAQUETTE_WITH_FX}>)
maquette_add_test(long_chain_test SOURCES long_chain_test.cpp LIBRARIES maquette_gpu_support LABEL slow)
