#pragma once

#include "maquette/effects/effect.hpp"

namespace maquette {

/// A surface that is invisible but for the shadows that fall on it: a ground that suits any background, a transparent
/// one too. It needs positions and normals, casts no shadow, and shows nothing outside a Scene.
class ShadowCatcherEffect : public IEffectMatrices {
public:
    ShadowCatcherEffect() = default;
    explicit ShadowCatcherEffect(const GraphicsDevice& device);
    ShadowCatcherEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    /// The alpha of a full shadow, which is black. It starts at 0.4.
    float GetOpacity() const;
    /// Throws ArgumentOutOfRangeException unless it is from 0 to 1.
    void SetOpacity(float opacity);
};

}  // namespace maquette
