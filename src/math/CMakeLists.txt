target_sources(maquette_math PRIVATE
    batch.cpp batch_kernels.cpp bounding_frustum.cpp bounding_volumes.cpp checks.cpp curve.cpp decompose.cpp hash.cpp
    matrix.cpp plane_and_ray.cpp rotation.cpp text.cpp)
target_link_libraries(maquette_math PRIVATE hwy::hwy)
