target_sources(maquette_math PRIVATE
    bounding_frustum.cpp bounding_volumes.cpp checks.cpp decompose.cpp hash.cpp matrix.cpp plane_and_ray.cpp
    rotation.cpp text.cpp)
