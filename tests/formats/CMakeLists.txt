add_subdirectory(cnb)
add_subdirectory(gltf)
add_subdirectory(hdr)
add_subdirectory(image)
