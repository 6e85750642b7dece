find_package(hwy REQUIRED)
target_link_libraries(maquette_library PRIVATE hwy::hwy hwy::hwy_contrib)

target_sources(maquette_library PRIVATE
    appearances.cpp
    blend_layers.cpp
    box_search.cpp
    box_tree.cpp
    effect_versions.cpp
    frame_lights.cpp
    kind_table.cpp
    material_poses.cpp
    object.cpp
    object_store.cpp
    outfit.cpp
    pose_uploads.cpp
    queue_draw.cpp
    render_queue.cpp
    scene.cpp
    scene_renderer.cpp
    shadow_fit.cpp
    shadow_pass.cpp
    spatial_graph.cpp
    tag_binding.cpp
    tag_set.cpp)

set_source_files_properties(box_search.cpp TARGET_DIRECTORY maquette_library
    PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
