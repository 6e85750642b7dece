find_package(hwy REQUIRED)
target_link_libraries(maquette_library PRIVATE hwy::hwy hwy::hwy_contrib)

target_sources(maquette_library PRIVATE
    blend_layers.cpp object.cpp object_store.cpp pose_uploads.cpp render_queue.cpp scene.cpp)
