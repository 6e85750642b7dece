target_sources(maquette_asset PRIVATE
    clip_documents.cpp
    export.cpp
    file_names.cpp
    joint_palette.cpp
    material_keys.cpp
    mesh_entries.cpp
    packed_geometry.cpp
    report_key.cpp
    resample.cpp
    scene_keys.cpp
    texture_files.cpp
    write_cnj.cpp)
