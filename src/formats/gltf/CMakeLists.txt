find_package(draco REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)

target_sources(maquette_asset PRIVATE
    accessors.cpp
    animations.cpp
    base64.cpp
    buffers.cpp
    cameras.cpp
    container.cpp
    draco.cpp
    extensions.cpp
    indices.cpp
    influences.cpp
    json_text.cpp
    json_value.cpp
    lights.cpp
    materials.cpp
    meshes.cpp
    meshopt.cpp
    nodes.cpp
    parse_document.cpp
    parse_material.cpp
    parts.cpp
    read_gltf.cpp
    skins.cpp
    textures.cpp
    uri.cpp
    vertices.cpp)
target_link_libraries(maquette_asset PRIVATE draco::draco hwy::hwy meshoptimizer::meshoptimizer simdjson::simdjson)
