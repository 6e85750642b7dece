#pragma once

#include <optional>
#include <span>

#include "maquette/asset/light_data.hpp"
#include "model/mesh_extent.hpp"
#include "scene/view_volume.hpp"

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

/// Fits one light's shadow map, in two steps between which the casters are found.
class ShadowFit {
public:
    /// The map has `texels` a side.
    ShadowFit(const Light& light, const ShadowReceivers& receivers, int texels);

    /// Looks along the light.
    const Matrix& GetView() const { return view_; }
    /// Holds all that can cast a shadow into the view.
    ViewVolume GetCasterVolume() const;
    /// A camera that covers no more than where a shadow can both be cast and be seen. Empty if that is nowhere.
    std::optional<ShadowCamera> GetCamera(std::span<const BoundingBox> casters) const;

private:
    const Light& light_;
    Matrix view_;
    float texels_;
    BoundingBox seen_ = EmptyBox;  // The receivers of a directional light, in its view.
};

}  // namespace maquette::detail
