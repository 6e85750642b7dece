#pragma once

#include "maquette/asset/light_data.hpp"
#include "maquette/core/handle.hpp"

namespace maquette {

/// A light that was added to a Scene, in the world. A change shows from the next Draw. It belongs to its scene's
/// thread, and may outlive the Scene.
class SceneLight : public Handle<Light> {
public:
    SceneLight() = default;

    Light Get() const;
    /// Throws ArgumentException, which says what is wrong with the light.
    void Set(const Light& light);
};

}  // namespace maquette
