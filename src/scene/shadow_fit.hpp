#pragma once

#include <optional>
#include <span>

#include "maquette/asset/light_data.hpp"
#include "scene/object_store.hpp"

namespace maquette::detail {

/// The camera that draws a light's shadow map.
struct ShadowCamera {
    Matrix View;
    Matrix Projection;
    float FarPlane = 0;
    float TexelSize = 0;  ///< In the world; for a spot light, at a distance of 1.
};

/// What the eye sees.
struct ShadowReceivers {
    Matrix View;
    Matrix Projection;
    std::span<const BoundingBox> Bounds;
    float Distance = 0;  ///< Beyond it, from the eye, shadows may be left out.
};

/// A camera whose `texels` a side cover no more than where a shadow can both be cast and be seen. Empty if that is
/// nowhere.
std::optional<ShadowCamera> FitShadowCamera(const Light& light, const ObjectStore& objects,
                                            const ShadowReceivers& receivers, int texels);

}  // namespace maquette::detail
