#include "maquette/effects/effect.hpp"

#include <fmt/core.h>

#include "core/member_collection.hpp"
#include "effects/effect_state.hpp"

namespace maquette {

using detail::Access;

std::string EffectPass::GetName() const { return GetState().Name; }

void EffectPass::Apply() const { GetState().Technique->Owner->Apply(GetState()); }

std::string EffectTechnique::GetName() const { return GetState().Name; }

EffectPassCollection EffectTechnique::GetPasses() const {
    static constexpr auto source = detail::MembersOf<EffectPass, &detail::TechniqueState::Passes>("pass");
    return detail::Collect(*this, source);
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
    state.CurrentTechnique = static_cast<std::size_t>(&Access::Get(technique) - state.Techniques.data());
    ++state.Revision;
}

EffectParameterCollection Effect::GetParameters() const {
    using detail::ParameterList;
    static constexpr EffectParameterCollection::Source source{
        "parameter", [](const void* list) { return static_cast<const ParameterList*>(list)->size(); },
        [](const std::shared_ptr<void>& list, std::size_t index) {
            return detail::Related<EffectParameter>(list, (*static_cast<ParameterList*>(list.get()))[index].get());
        }};
    return EffectParameterCollection(
        {std::shared_ptr<void>(Access::Share(*this), &GetState().GetParameters()), source});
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
