#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fx/runtime/effect_module.hpp"

namespace maquette::fx {

/// What the parameters of one effect hold. An `index` is a parameter's among the module's.
struct EffectValues {
    explicit EffectValues(std::shared_ptr<const EffectModule> module);

    /// Changes to another compilation, and keeps what was set wherever it still has a place.
    void Adopt(std::shared_ptr<const EffectModule> module);

    /// Whether it holds what was set. A product of transforms ceases to when one of them, in `transforms`, has been
    /// changed other than through a parameter.
    bool IsAssigned(std::size_t index, const detail::EffectTransforms& transforms) const;
    /// Comes before a parameter's value changes.
    void MarkAssigned(std::size_t index);
    /// For World (0), View or Projection, as a parameter sets it.
    void SetTransform(std::size_t factor, const Matrix& value);

    std::shared_ptr<const EffectModule> Module;
    std::vector<std::byte> Constants;
    std::vector<detail::ParameterValue> Objects;
    detail::EffectTransforms Transforms;
    /// The Clock when each parameter was last set, or 0.
    std::vector<std::uint64_t> AssignedAt;
    std::uint64_t Clock = 0;

private:
    detail::EffectTransforms knownTransforms_;  // As they were when a parameter last set a transform.
};

/// World (0), View or Projection.
template <class Transforms>
auto& GetFactor(Transforms& transforms, std::size_t factor) {
    if (factor == 0) return transforms.World;
    return factor == 1 ? transforms.View : transforms.Projection;
}

Matrix ComputeTransform(const Automatic& automatic, const detail::EffectTransforms& transforms);

/// Puts a bone in an element of Bones. A palette keeps only what is affine, so an element that `wasSet` to this bone is
/// left as it was given.
void WriteBone(const Parameter& parameter, std::byte* element, const AffineMatrix& bone, bool wasSet);

/// An effect's values for one pass of a draw: its own, the renderer's, and the draw's parameters.
class DrawValues {
public:
    /// A parameter that was set after `lentSince` is one of the draw's.
    DrawValues(const detail::EffectState& effect, const EffectValues& values, const detail::DrawContext& context,
               std::uint64_t lentSince);

    /// Writes these automatic parameters into a copy of the effect's constants, unless they keep their own values.
    void Fill(std::span<const std::size_t> indices, std::byte* constants) const;
    /// What a sampler reads. Without a texture it reads the device's.
    detail::PartMaterial::Map FindTexture(const Sampler& sampler) const;

private:
    bool IsLent(std::size_t index) const { return values_.AssignedAt[index] > lentSince_; }
    void FillTransform(std::size_t index, std::byte* constants) const;
    void FillInstances(std::size_t index, std::byte* constants) const;
    void FillBones(std::size_t index, std::byte* constants) const;
    std::optional<Vector4> Compute(const Automatic& automatic) const;
    std::optional<bool> HasMap(std::size_t map) const;

    const detail::EffectState& effect_;
    const EffectValues& values_;
    const EffectModule& module_;
    const detail::DrawContext& context_;
    std::uint64_t lentSince_;
    detail::EffectTransforms transforms_;
};

}  // namespace maquette::fx
