target_sources(maquette_asset PRIVATE byte_reader.cpp detect_format.cpp json_output.cpp load_context.cpp load_model_data.cpp
    image_export.cpp texture_references.cpp)
target_sources(maquette_asset PRIVATE detect_json_format.cpp load_clip.cpp)

add_subdirectory(cnb)
add_subdirectory(cnj)
add_subdirectory(gltf)
add_subdirectory(hdr)
add_subdirectory(image)
add_subdirectory(xnb)
target_sources(maquette_asset PRIVATE save_model_data.cpp)
add_subdirectory(json)
