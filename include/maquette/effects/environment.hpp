#pragma once

#include "maquette/asset/environment_data.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/tone_mapping.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette {

class GraphicsDevice;

namespace detail {
struct EnvironmentState;
}

/// The light that surrounds a scene, on the GPU. It never changes, and may be created and released on any thread.
/// Wherever one is asked for, null means the studio.
class Environment : public Handle<detail::EnvironmentState> {
public:
    Environment() = default;
    /// Keeps nothing of `data`. Throws ArgumentNullException.
    Environment(const GraphicsDevice& device, const EnvironmentData& data);

    /// The built-in photo studio, lit for a camera on +Z and good from any side. A device has one.
    static Environment Studio(const GraphicsDevice& device);

    /// The same light times `factor`, over the same textures. Throws ArgumentOutOfRangeException unless that is finite
    /// and not negative.
    Environment Scaled(float factor) const;

    /// Draws the unblurred panorama, opaque, wherever the depth buffer is still clear. It keeps the device's states
    /// and textures, but ends the applied pass. An orthographic camera sees what one with a 45 degree view would.
    /// Throws ArgumentException for another device's environment, or an exposure that is negative or not finite.
    void DrawBackground(const GraphicsDevice& device, const Matrix& view, const Matrix& projection,
                        ToneMapping toneMapping = ToneMapping::Neutral, float exposure = 1) const;
};

}  // namespace maquette
