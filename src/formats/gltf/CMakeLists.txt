target_sources(maquette_asset PRIVATE
    accessors.cpp
    animations.cpp
    base64.cpp
    broken_vertices.cpp
    buffers.cpp
    cameras.cpp
    channel_targets.cpp
    channel_values.cpp
    container.cpp
    extensions.cpp
    indices.cpp
    influences.cpp
    instances.cpp
    lights.cpp
    materials.cpp
    meshes.cpp
    meshopt.cpp
    nodes.cpp
    parse_document.cpp
    parse_material.cpp
    parse_nodes.cpp
    parts.cpp
    pointers.cpp
    read_gltf.cpp
    references.cpp
    skins.cpp
    textures.cpp
    uri.cpp
    variants.cpp
    vertices.cpp
    weight_tracks.cpp)
target_link_libraries(maquette_asset PRIVATE hwy::hwy meshoptimizer::meshoptimizer)

if(MAQUETTE_WITH_DRACO)
    target_sources(maquette_asset PRIVATE draco.cpp draco_streams.cpp)
    target_link_libraries(maquette_asset PRIVATE draco::draco)
else()
    target_sources(maquette_asset PRIVATE no_draco.cpp)
endif()

add_subdirectory(write)
