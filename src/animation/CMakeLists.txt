find_package(hwy REQUIRED)

target_sources(maquette_asset PRIVATE
    animated_properties.cpp
    animation_clip.cpp
    animation_set.cpp
    animator.cpp
    kernels.cpp
    packed_clip.cpp
    pose.cpp
    posed_geometry.cpp
    skeleton.cpp
    skin.cpp)
target_link_libraries(maquette_asset PRIVATE hwy::hwy)
