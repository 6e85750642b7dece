#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "effects/draw_context.hpp"
#include "effects/parameter_state.hpp"
#include "effects/pass_needs.hpp"
#include "graphics/device_state.hpp"
#include "maquette/effects/effect.hpp"

namespace maquette::detail {

struct LoanLedger;

struct PassState {
    std::string Name;
    TechniqueState* Technique = nullptr;
    AnnotationList Annotations{};
};

struct TechniqueState {
    std::string Name;
    std::vector<PassState> Passes;
    EffectState* Owner = nullptr;
    AnnotationList Annotations{};
    /// Whether a reload has taken it out of its owner's list. It remains for the handles to it and its passes.
    bool IsRetired = false;
};

struct EffectTransforms {
    Matrix World = Matrix::Identity;
    Matrix View = Matrix::Identity;
    Matrix Projection = Matrix::Identity;

    Matrix GetWorldViewProjection() const { return World * View * Projection; }
    /// The camera in world space: its position, or with W = 0 the direction to it if the projection is orthographic.
    Vector4 GetEye() const;
};

enum class Skinning { Never, WithPalette, Always };

/// What an Effect handle refers to. Each kind of effect derives from it.
class EffectState {
public:
    /// With one technique of one pass, both called `name`.
    EffectState(const GraphicsDevice& device, const char* name);
    /// There is at least one technique.
    EffectState(const GraphicsDevice& device, const char* name, std::vector<TechniqueState> techniques);
    EffectState(const EffectState& other);
    EffectState& operator=(const EffectState&) = delete;
    virtual ~EffectState() = default;

    virtual std::shared_ptr<EffectState> Clone() const = 0;
    /// Null if the effect is no IEffectMatrices.
    virtual EffectTransforms* FindTransforms() { return nullptr; }
    /// Whether what that technique draws must follow the opaque parts, from back to front.
    virtual bool BlendsIn(const TechniqueState& /*technique*/) const { return false; }
    /// With the effect's values as they are, and `parameters`, which may be null, over them.
    virtual PassNeeds GetNeeds(const PassState& /*pass*/, const RenderParameters* /*parameters*/) const { return {}; }
    /// Whether it has colours and maps that a part keeps when its effect is replaced.
    virtual bool IsMaterial() const { return false; }
    virtual PartMaterial GetPartMaterial() const { return {}; }
    /// Whether it shows DrawContext::Backdrop, and so must follow the opaque parts and the background.
    virtual bool Refracts() const { return false; }
    /// Whether it shows only the shadows on it, and so must follow the opaque parts and precede all that blends.
    virtual bool CatchesShadows() const { return false; }
    /// Where it blocks light.
    virtual ShadowShape GetShadowShape() const { return {}; }
    /// Never, if the effect is no IEffectBones.
    virtual Skinning GetSkinning() const { return Skinning::Never; }
    /// The StockInput bits of the vertex elements without which a draw throws.
    virtual std::uint32_t GetRequiredInputs() const { return 0; }
    /// Effects of one Name and current technique that agree in these mostly share a pipeline. Only for sorting.
    virtual std::uint64_t GetPipelineBits() const { return 0; }

    DeviceState& GetDevice() const { return Access::Get(Device); }
    bool Blends() const { return BlendsIn(Techniques[CurrentTechnique]); }
    const std::vector<PassState>& GetCurrentPasses() const { return Techniques[CurrentTechnique].Passes; }
    void Apply(const PassState& pass, const DrawContext& context = {}) const;
    std::vector<Matrix> GetPalette() const;
    void SetPalette(std::span<const Matrix> transforms);
    /// Keeps the bones that it has, and adds identities. Throws if that leaves none to an effect that always skins.
    void ResizePalette(std::size_t count);
    /// A copy for scenes, which must not be changed. Its World is the identity. It is the same copy for as long as that
    /// lives and the effect is unchanged, so that its users share draws. Safe on any thread that only reads the effect.
    std::shared_ptr<EffectState> GetSnapshot(bool keepsPalette) const;
    /// Made when first asked for, so that an effect which is only drawn or cloned does not pay for them.
    ParameterList& GetParameters();
    /// Throws ArgumentException for a texture of another device.
    void CheckOwns(const Texture& texture) const;

    const GraphicsDevice Device;
    const char* const Name;
    std::vector<TechniqueState> Techniques;
    std::size_t CurrentTechnique = 0;
    /// A direct draw's skin. While it is empty, a skinned mesh uses its skin's own.
    std::vector<AffineMatrix> Palette;
    /// Counts the changes to all but the transforms and the palette, so that a scene can tell if its copy is current.
    std::uint64_t Revision = 0;
    /// What ParameterLoan remembers of it. Reset it when the parameters change.
    std::shared_ptr<LoanLedger> Loans;

protected:
    /// Call it after changing Techniques.
    void LinkTechniques();

private:
    /// Fills in everything but the name and the palette. Textures go in the pass, or else in the device's slots.
    virtual void Describe(const PassState& pass, const DrawContext& context, AppliedPass& applied) const = 0;
    virtual ParameterList MakeParameters() { return {}; }

    std::once_flag parametersMade_;
    ParameterList parameters_;
    mutable std::mutex snapshotMutex_;
    mutable std::weak_ptr<EffectState> snapshot_;
    mutable std::uint64_t snapshotRevision_ = 0;
};

/// The state of an effect that should be a `State`. A handle can be made to lie by assigning to it as an Effect.
template <class State>
State& StateAs(const Effect& effect) {
    auto* state = dynamic_cast<State*>(&Access::Get(effect));
    if (state == nullptr) throw InvalidOperationException("The effect is of another kind than its handle.");
    return *state;
}

/// Throws InvalidOperationException if the effect is no IEffectMatrices.
EffectTransforms& GetTransforms(EffectState& effect);

}  // namespace maquette::detail
