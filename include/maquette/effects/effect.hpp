#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "maquette/core/collection.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/effects/effect_parameter.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette {

namespace detail {
class EffectState;
struct PassState;
struct TechniqueState;
}  // namespace detail

/// One step of a technique: shaders, and perhaps render states. It keeps its effect alive.
class EffectPass : public Handle<detail::PassState> {
public:
    EffectPass() = default;

    std::string GetName() const;
    EffectAnnotationCollection GetAnnotations() const;
    /// Makes the device's next draws use this pass, with the values that the effect has now.
    void Apply() const;
};

using EffectPassCollection = Collection<EffectPass>;

/// One way to draw with an effect, which it keeps alive. Geometry is drawn once for each pass, in order.
class EffectTechnique : public Handle<detail::TechniqueState> {
public:
    EffectTechnique() = default;

    std::string GetName() const;
    EffectAnnotationCollection GetAnnotations() const;
    EffectPassCollection GetPasses() const;
};

using EffectTechniqueCollection = Collection<EffectTechnique>;

/// Shaders and the values that they draw with.
///
/// The kinds of effect, and the interfaces that they share, are views of one object. Converting an Effect to one is a
/// checked cast, as in C#: `for (PbrEffect effect : mesh.GetEffects())` throws InvalidOperationException at an effect
/// of another kind, and `As` asks without throwing. A null effect converts to a null one of any kind.
///
/// It may be made on any thread, and then belongs to one at a time. Apply belongs to the drawing thread.
class Effect : public Handle<detail::EffectState> {
public:
    Effect() = default;

    GraphicsDevice GetGraphicsDevice() const;

    EffectTechniqueCollection GetTechniques() const;
    EffectTechnique GetCurrentTechnique() const;
    /// Throws ArgumentException for a technique of another effect.
    void SetCurrentTechnique(const EffectTechnique& technique);

    /// Its values by name. A parameter and the property that it stands for are one value.
    EffectParameterCollection GetParameters() const;

    /// A separate effect of the same kind, with the same values and textures, and its own parameters and lights.
    Effect Clone() const;

    /// This effect as a `Kind`, if it is one.
    template <class Kind>
    std::optional<Kind> As() const {
        return *this && Kind::Accepts(*this) ? std::optional<Kind>(*this) : std::nullopt;
    }

protected:
    using Handle::Handle;

    /// Returns `effect`, or throws unless it is null or `accepts` it.
    static const Effect& Cast(const Effect& effect, bool (*accepts)(const Effect&), const char* kind);
};

/// An effect with the three transforms that Model::Draw sets. They start as the identity.
class IEffectMatrices : public Effect {
public:
    IEffectMatrices() = default;
    IEffectMatrices(const Effect& effect);
    static bool Accepts(const Effect& effect);

    /// To the world, from mesh space, or from model space if a palette skins the vertices.
    Matrix GetWorld() const;
    void SetWorld(const Matrix& world);
    /// From the world to the camera's space.
    Matrix GetView() const;
    void SetView(const Matrix& view);
    /// From there to clip space.
    Matrix GetProjection() const;
    void SetProjection(const Matrix& projection);

protected:
    explicit IEffectMatrices(std::shared_ptr<detail::EffectState> state) : Effect(std::move(state)) {}
};

/// An effect that can skin its vertices, as every built-in one can.
///
/// Its palette has a matrix for each bone, from mesh space to model space, and there is no cap on their number. It is
/// for direct draws: in a Scene each object has its own. With none, only a SkinnedEffect reads BlendIndices and
/// BlendWeight. A bone beyond the palette is the identity.
class IEffectBones : public IEffectMatrices {
public:
    IEffectBones() = default;
    IEffectBones(const Effect& effect);
    static bool Accepts(const Effect& effect);

    std::vector<Matrix> GetBoneTransforms() const;
    /// The first `count` bones. Throws ArgumentOutOfRangeException unless that is positive.
    std::vector<Matrix> GetBoneTransforms(int count) const;
    /// Replaces the palette. A SkinnedEffect throws ArgumentNullException for an empty one.
    void SetBoneTransforms(std::span<const Matrix> transforms);

protected:
    explicit IEffectBones(std::shared_ptr<detail::EffectState> state) : IEffectMatrices(std::move(state)) {}
};

}  // namespace maquette
