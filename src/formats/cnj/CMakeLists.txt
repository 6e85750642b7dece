target_sources(maquette_asset PRIVATE
    binaries.cpp
    build_bones.cpp
    build_materials.cpp
    build_model.cpp
    build_parts.cpp
    effect_document.cpp
    envelope.cpp
    import_report.cpp
    mesh_entry.cpp
    model_document.cpp
    read_clip.cpp
    read_cnj.cpp
    sidecars.cpp
    tracks.cpp)

add_subdirectory(write)
