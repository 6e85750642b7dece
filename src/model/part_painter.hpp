#pragma once

#include <cstdint>

#include "effects/effect_state.hpp"
#include "graphics/instance_record.hpp"
#include "model/pose_cache.hpp"

namespace maquette::detail {

/// The instances of a run, in either form that an effect may need. Their palettes are equally long.
class RunInstances {
public:
    virtual ~RunInstances() = default;

    virtual std::size_t size() const = 0;
    /// All of them, for a built-in effect.
    virtual backend::Deformation Upload(DeviceState& device) const = 0;
    /// Its bone times its world.
    virtual Matrix GetWorld(std::size_t instance) const = 0;
    virtual PartPose GetPose(std::size_t instance) const = 0;
    virtual backend::PackedTint GetTint(std::size_t /*instance*/) const { return backend::NoTint; }
};

/// Instances of a part that wind the same way.
struct PartRun {
    const PartGeometry& Geometry;
    EffectState& Effect;
    const TechniqueState& Technique;
    const EffectState* KeptMaterial;  ///< May be null.
    const RunInstances& Instances;
    bool Mirrored;
    bool WorldMirrors = false;  ///< As in AppliedPass::Settings.
};

/// Draws runs with any effect, for direct draws and for scenes.
class PartPainter {
public:
    /// Draws every pass. The context's matrices replace the effect's own, which are left as they were.
    ///
    /// A built-in pass that the last run left applied is not applied again, so call Forget when its values or the
    /// context have changed.
    void Draw(const PartRun& run, const DrawContext& context);
    /// Draws with the built-in program that is applied, whatever the run's effect.
    void DrawApplied(const PartRun& run);
    void Forget() { applied_ = nullptr; }

    std::size_t GetDrawCount() const { return drawCount_; }
    std::uint64_t GetTriangleCount() const { return triangleCount_; }

private:
    void DrawBuiltIn(const PartRun& run, const DrawContext& context);
    void DrawCustom(const PartRun& run, DrawContext context);
    void Count(const PartRun& run, std::size_t draws, std::size_t instances);

    const PassState* applied_ = nullptr;
    std::size_t drawCount_ = 0;
    std::uint64_t triangleCount_ = 0;
};

/// Whether its passes take instance records.
bool IsBuiltIn(const EffectState& effect, const TechniqueState& technique);

}  // namespace maquette::detail
