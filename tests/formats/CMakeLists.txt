add_subdirectory(gltf)
add_subdirectory(image)
