target_link_libraries(maquette_library PRIVATE hwy::hwy hwy::hwy_contrib)

target_sources(maquette_library PRIVATE
    animated_object.cpp
    appearances.cpp
    blend_layers.cpp
    box_search.cpp
    box_tree.cpp
    channel_painter.cpp
    debug_lines.cpp
    effect_versions.cpp
    flat_color.cpp
    frame_lights.cpp
    geometry_copies.cpp
    kind_table.cpp
    level_chooser.cpp
    material_poses.cpp
    mesh_picker.cpp
    object.cpp
    object_access.cpp
    object_appearance.cpp
    object_members.cpp
    object_placing.cpp
    object_posing.cpp
    object_store.cpp
    outfit.cpp
    pose_uploads.cpp
    queue_draw.cpp
    queue_sort.cpp
    render_queue.cpp
    scene.cpp
    scene_queries.cpp
    scene_renderer.cpp
    scene_tree.cpp
    shadow_fit.cpp
    shadow_pass.cpp
    skeleton_outline.cpp
    spatial_graph.cpp
    species_table.cpp
    tag_binding.cpp
    tag_set.cpp
    wire_painter.cpp)

# GCC takes this option from a precompiled header, if there is one.
set_source_files_properties(box_search.cpp TARGET_DIRECTORY maquette_library
    PROPERTIES COMPILE_OPTIONS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
