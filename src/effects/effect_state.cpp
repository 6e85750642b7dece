#include "effects/effect_state.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace maquette::detail {

Vector4 EffectTransforms::GetEye() const {
    const Matrix camera = Matrix::Invert(View);
    const bool orthographic = Projection.M14 == 0 && Projection.M24 == 0 && Projection.M34 == 0;
    return orthographic ? Vector4(camera.GetBackward(), 0) : Vector4(camera.GetTranslation(), 1);
}

EffectState::EffectState(const GraphicsDevice& device, const char* name)
    : EffectState(device, name, {TechniqueState{name, {{name}}}}) {}

EffectState::EffectState(const GraphicsDevice& device, const char* name, std::vector<TechniqueState> techniques)
    : Device(DeviceState::Borrow(device)), Name(name), Techniques(std::move(techniques)) {
    LinkTechniques();
}

EffectState::EffectState(const EffectState& other)
    : Device(other.Device),
      Name(other.Name),
      Techniques(other.Techniques),
      CurrentTechnique(other.CurrentTechnique),
      Palette(other.Palette) {
    LinkTechniques();
}

void EffectState::Apply(const PassState& pass, const DrawContext& context) const {
    AppliedPass& applied = GetDevice().BeginPass();
    applied.Options.EffectName = Name;
    applied.Palette = Palette;
    Describe(pass, context, applied);
}

std::vector<Matrix> EffectState::GetPalette() const {
    std::vector<Matrix> transforms;
    transforms.reserve(Palette.size());
    for (const AffineMatrix& joint : Palette) transforms.push_back(joint.ToMatrix());
    return transforms;
}

void EffectState::SetPalette(std::span<const Matrix> transforms) {
    ResizePalette(transforms.size());
    std::transform(transforms.begin(), transforms.end(), Palette.begin(), AffineMatrix::FromMatrix);
}

void EffectState::ResizePalette(std::size_t count) {
    if (count == 0 && GetSkinning() == Skinning::Always) {
        throw ArgumentNullException(fmt::format("{} needs at least one bone transform.", Name));
    }
    Palette.resize(count, AffineMatrix::FromMatrix(Matrix::Identity));
}

std::shared_ptr<EffectState> EffectState::GetSnapshot(bool keepsPalette) const {
    const std::lock_guard lock(snapshotMutex_);
    std::shared_ptr<EffectState> copy = snapshot_.lock();
    if (copy && snapshotRevision_ == Revision && (keepsPalette ? copy->Palette == Palette : copy->Palette.empty())) {
        return copy;
    }
    copy = Clone();
    GetTransforms(*copy).World = Matrix::Identity;
    if (!keepsPalette) copy->Palette = {};
    snapshot_ = copy;
    snapshotRevision_ = Revision;
    return copy;
}

ParameterList& EffectState::GetParameters() {
    std::call_once(parametersMade_, [this] { parameters_ = MakeParameters(); });
    return parameters_;
}

void EffectState::CheckOwns(const Texture& texture) const {
    if (texture) GetDevice().CheckOwns(Access::Get(texture).Backend, "texture");
}

void EffectState::LinkTechniques() {
    for (TechniqueState& technique : Techniques) {
        technique.Owner = this;
        for (PassState& pass : technique.Passes) pass.Technique = &technique;
    }
}

EffectTransforms& GetTransforms(EffectState& effect) {
    EffectTransforms* transforms = effect.FindTransforms();
    if (transforms == nullptr) {
        throw InvalidOperationException(fmt::format("{} has no World, View and Projection to set.", effect.Name));
    }
    return *transforms;
}

}  // namespace maquette::detail
