target_sources(maquette_library PRIVATE
    blueprint.cpp
    material_builder.cpp
    mesh_extent.cpp
    model.cpp
    model_bone.cpp
    model_builder.cpp
    model_mesh.cpp
    model_mesh_part.cpp
    part_geometry.cpp
    prototype.cpp
    vertex_upload.cpp)
