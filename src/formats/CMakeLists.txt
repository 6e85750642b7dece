target_sources(maquette_asset PRIVATE
    byte_reader.cpp
    detect_format.cpp
    detect_json_format.cpp
    image_export.cpp
    json_output.cpp
    load_clip.cpp
    load_context.cpp
    load_model_data.cpp
    model_costs.cpp
    save_model_data.cpp
    texture_references.cpp)

add_subdirectory(cnb)
add_subdirectory(cnj)
add_subdirectory(gltf)
add_subdirectory(hdr)
add_subdirectory(image)
add_subdirectory(json)
add_subdirectory(xnb)
