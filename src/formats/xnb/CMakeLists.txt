target_sources(maquette_asset PRIVATE
    animations.cpp
    assemble_model.cpp
    buffers.cpp
    document.cpp
    effects.cpp
    influences.cpp
    lzx.cpp
    object_reader.cpp
    read_xnb.cpp
    references.cpp
    skeleton.cpp
    skinning.cpp
    stored_model.cpp
    tag_binder.cpp
    textures.cpp
    type_names.cpp
    values.cpp
    xnb_readers.cpp)
target_link_libraries(maquette_asset PRIVATE PkgConfig::maquette_lz4)
