target_sources(maquette_asset PRIVATE
    animations.cpp
    attributes.cpp
    binary_chunk.cpp
    cameras_and_lights.cpp
    elements.cpp
    extras.cpp
    influences.cpp
    keys.cpp
    materials.cpp
    meshes.cpp
    node_tree.cpp
    primitives.cpp
    skins.cpp
    stock_settings.cpp
    textures.cpp
    write_glb.cpp
    writing.cpp)
