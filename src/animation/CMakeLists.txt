target_sources(maquette_asset PRIVATE
    animated_properties.cpp
    animation_clip.cpp
    animation_set.cpp
    animator.cpp
    animator_advance.cpp
    animator_evaluate.cpp
    animator_overrides.cpp
    arguments.cpp
    bind_clips.cpp
    bone_reach.cpp
    clip_facts.cpp
    matrix_kernels.cpp
    packed_clip.cpp
    playhead.cpp
    pose.cpp
    pose_kernels.cpp
    posed_geometry.cpp
    root_motion.cpp
    skeleton.cpp
    skin.cpp)
target_link_libraries(maquette_asset PRIVATE hwy::hwy)
