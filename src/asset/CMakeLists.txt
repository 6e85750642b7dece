target_sources(maquette_asset PRIVATE
    array_scans.cpp
    camera_data.cpp
    channel_properties.cpp
    expansion.cpp
    flat_normals.cpp
    geometry_data.cpp
    level_gauge.cpp
    levels_of_detail.cpp
    light_data.cpp
    material_data.cpp
    mesh_processing.cpp
    mip_maps.cpp
    model_data.cpp
    part_surface.cpp
    scale_lengths.cpp
    scene_counts.cpp
    simplify_part.cpp
    stock_to_pbr.cpp
    tag_value.cpp
    tangents.cpp
    texture_blocks.cpp
    texture_data.cpp
    texture_layout.cpp
    trial_poses.cpp
    validate_clips.cpp
    validate_geometry.cpp
    validate_tags.cpp)
target_link_libraries(maquette_asset PRIVATE hwy::hwy meshoptimizer::meshoptimizer)

add_subdirectory(environment)
