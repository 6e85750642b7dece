target_sources(maquette_library PRIVATE
    blueprint.cpp
    material_builder.cpp
    mesh_extent.cpp
    model.cpp
    model_assembly.cpp
    model_bone.cpp
    model_builder.cpp
    model_camera.cpp
    model_graph.cpp
    model_mesh.cpp
    model_mesh_part.cpp
    model_skin.cpp
    model_sphere.cpp
    part_checks.cpp
    part_geometry.cpp
    prototype.cpp
    vertex_upload.cpp)
