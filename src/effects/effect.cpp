#include "maquette/effects/effect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/member_collection.hpp"
#include "effects/effect_state.hpp"
#include "effects/parameter_values.hpp"

namespace maquette {

using detail::Access;

namespace {

/// The technique itself, or the one of its name that a reload has put in its place.
detail::TechniqueState& FollowReloads(detail::TechniqueState& technique) {
    if (!technique.IsRetired) return technique;
    for (detail::TechniqueState& successor : technique.Owner->Techniques) {
        if (successor.Name == technique.Name) return successor;
    }
    throw InvalidOperationException(
        fmt::format("{} no longer has the technique \"{}\".", technique.Owner->Name, technique.Name));
}

const detail::PassState& FollowReloads(const detail::PassState& pass) {
    if (!pass.Technique->IsRetired) return pass;
    const auto isNamesake = [&pass](const detail::PassState& other) { return other.Name == pass.Name; };
    // Passes often have no names. They then keep their order.
    auto skipped = std::count_if(std::as_const(pass.Technique->Passes).data(), &pass, isNamesake);
    for (const detail::PassState& successor : FollowReloads(*pass.Technique).Passes) {
        if (isNamesake(successor) && skipped-- == 0) return successor;
    }
    throw InvalidOperationException(
        fmt::format("{} no longer has the pass \"{}\".", pass.Technique->Owner->Name, pass.Name));
}

}  // namespace

std::string EffectPass::GetName() const { return GetState().Name; }

EffectAnnotationCollection EffectPass::GetAnnotations() const {
    return detail::CollectAnnotations(FollowReloads(GetState()).Annotations);
}

void EffectPass::Apply() const { GetState().Technique->Owner->Apply(FollowReloads(GetState())); }

std::string EffectTechnique::GetName() const { return GetState().Name; }

EffectAnnotationCollection EffectTechnique::GetAnnotations() const {
    return detail::CollectAnnotations(FollowReloads(GetState()).Annotations);
}

EffectPassCollection EffectTechnique::GetPasses() const {
    static constexpr auto source = detail::MembersOf<EffectPass, &detail::TechniqueState::Passes>("pass");
    return {std::shared_ptr<void>(Access::Share(*this), &FollowReloads(GetState())), source};
}

GraphicsDevice Effect::GetGraphicsDevice() const { return GetState().Device; }

EffectTechniqueCollection Effect::GetTechniques() const {
    static constexpr auto source = detail::MembersOf<EffectTechnique, &detail::EffectState::Techniques>("technique");
    return detail::Collect(*this, source);
}

EffectTechnique Effect::GetCurrentTechnique() const { return GetTechniques()[GetState().CurrentTechnique]; }

void Effect::SetCurrentTechnique(const EffectTechnique& technique) {
    detail::EffectState& state = GetState();
    if (!technique) throw ArgumentNullException("The technique is null.");
    if (Access::Get(technique).Owner != &state) throw ArgumentException("The technique belongs to another effect.");
    state.CurrentTechnique = static_cast<std::size_t>(&FollowReloads(Access::Get(technique)) - state.Techniques.data());
    ++state.Revision;
}

EffectParameterCollection Effect::GetParameters() const {
    return detail::CollectParameters(Access::Share(*this), &GetState().GetParameters());
}

Effect Effect::Clone() const { return Effect(GetState().Clone()); }

const Effect& Effect::Cast(const Effect& effect, bool (*accepts)(const Effect&), const char* kind) {
    if (effect && !accepts(effect)) {
        throw InvalidOperationException(fmt::format("{} cannot be used as {}.", effect.GetState().Name, kind));
    }
    return effect;
}

IEffectMatrices::IEffectMatrices(const Effect& effect) : Effect(Cast(effect, Accepts, "IEffectMatrices")) {}

bool IEffectMatrices::Accepts(const Effect& effect) { return Access::Get(effect).FindTransforms() != nullptr; }

Matrix IEffectMatrices::GetWorld() const { return GetTransforms(GetState()).World; }
void IEffectMatrices::SetWorld(const Matrix& world) { GetTransforms(GetState()).World = world; }
Matrix IEffectMatrices::GetView() const { return GetTransforms(GetState()).View; }
void IEffectMatrices::SetView(const Matrix& view) { GetTransforms(GetState()).View = view; }
Matrix IEffectMatrices::GetProjection() const { return GetTransforms(GetState()).Projection; }
void IEffectMatrices::SetProjection(const Matrix& projection) { GetTransforms(GetState()).Projection = projection; }

IEffectBones::IEffectBones(const Effect& effect) : IEffectMatrices(Cast(effect, Accepts, "IEffectBones")) {}

bool IEffectBones::Accepts(const Effect& effect) {
    return Access::Get(effect).GetSkinning() != detail::Skinning::Never;
}

std::vector<Matrix> IEffectBones::GetBoneTransforms() const { return GetState().GetPalette(); }

std::vector<Matrix> IEffectBones::GetBoneTransforms(int count) const {
    if (count <= 0) throw ArgumentOutOfRangeException(fmt::format("Ask for at least one bone, not {}.", count));
    std::vector<Matrix> transforms = GetBoneTransforms();
    transforms.resize(static_cast<std::size_t>(count), Matrix::Identity);
    return transforms;
}

void IEffectBones::SetBoneTransforms(std::span<const Matrix> transforms) { GetState().SetPalette(transforms); }

}  // namespace maquette
