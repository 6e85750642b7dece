#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fx/runtime/effect_values.hpp"
#include "fx/runtime/parameter_layout.hpp"
#include "graphics/resource_state.hpp"

namespace maquette::fx {
namespace {

using detail::PartMaterial;

/// Stand-ins that leave a material's factors as they are.
struct NeutralMaps {
    explicit NeutralMaps(const GraphicsDevice& device) : White(device, 1, 1), Flat(device, 1, 1) {
        White.SetData(std::array{Color::White});
        Flat.SetData(std::array{Color(128, 128, 255, 255)});
    }

    const Texture& Get(std::size_t map) const {
        const auto is = [map](PbrMap known) { return map == static_cast<std::size_t>(known); };
        return is(PbrMap::Normal) || is(PbrMap::ClearcoatNormal) ? Flat : White;
    }

    Texture2D White;
    Texture2D Flat;
};

const PartMaterial::Map& GetPartMap(const PartMaterial& material, std::size_t map) {
    if (map == SecondMap) return material.Texture2;
    return map == ReflectedMap ? material.EnvironmentMap : material.Maps[map];
}

std::optional<Vector4> ReadMaterial(const PartMaterial& material, AutomaticKind kind) {
    switch (kind) {
        case AutomaticKind::DiffuseColor: return Vector4(material.DiffuseColor, material.Alpha);
        case AutomaticKind::EmissiveColor: return Vector4(material.EmissiveColor, 1);
        case AutomaticKind::SpecularColor: return Vector4(material.SpecularColor, 1);
        case AutomaticKind::SpecularPower: return Vector4(material.SpecularPower);
        case AutomaticKind::Alpha: return Vector4(material.Alpha);
        case AutomaticKind::AlphaCutoff: return Vector4(material.AlphaCutoff);
        case AutomaticKind::BaseColor: return material.BaseColor;
        case AutomaticKind::Metallic: return Vector4(material.Metallic);
        case AutomaticKind::Roughness: return Vector4(material.Roughness);
        default: return std::nullopt;
    }
}

/// A float3x4 has room for a translation only as a column, so it gets the transpose.
void WritePlacement(const Parameter& parameter, std::byte* element, const Matrix& placement) {
    WriteMatrix(parameter, element, parameter.Rows < parameter.Columns ? Matrix::Transpose(placement) : placement);
}

}  // namespace

void WriteBone(const Parameter& parameter, std::byte* element, const AffineMatrix& bone, bool wasSet) {
    if (wasSet && AffineMatrix::FromMatrix(ReadMatrix(parameter, element)) == bone) return;
    WritePlacement(parameter, element, bone.ToMatrix());
}

DrawValues::DrawValues(const detail::EffectState& effect, const EffectValues& values,
                       const detail::DrawContext& context, std::uint64_t lentSince)
    : effect_(effect), values_(values), module_(*values.Module), context_(context), lentSince_(lentSince) {
    const std::array given = {context.World, context.View, context.Projection};
    for (std::size_t factor = 0; factor < given.size(); ++factor) {
        const std::optional<std::size_t> own = module_.OwnTransforms[factor];
        const bool keepsOwn = given[factor] == nullptr || (own && IsLent(*own));
        GetFactor(transforms_, factor) = keepsOwn ? GetFactor(values.Transforms, factor) : *given[factor];
    }
}

void DrawValues::Fill(std::span<const std::size_t> indices, std::byte* constants) const {
    for (const std::size_t index : indices) {
        if (IsLent(index)) continue;
        const Automatic& automatic = module_.Parameters[index].Automatic;
        if (automatic.Kind == AutomaticKind::Transform) {
            FillTransform(index, constants);
        } else if (automatic.Kind == AutomaticKind::InstanceTransforms) {
            FillInstances(index, constants);
        } else if (automatic.Kind == AutomaticKind::Bones) {
            FillBones(index, constants);
        } else if (values_.AssignedAt[index] == 0 || automatic.Kind == AutomaticKind::Tint) {
            const std::optional<Vector4> value = Compute(automatic);
            if (!value) continue;
            const Parameter& parameter = module_.Compiled.Parameters[index];
            WriteComponents(parameter, constants + parameter.Offset, {value->X, value->Y, value->Z, value->W});
        }
    }
}

detail::PartMaterial::Map DrawValues::FindTexture(const Sampler& sampler) const {
    const auto index = static_cast<std::size_t>(sampler.Texture);
    const EffectModule::ParameterPlan& plan = module_.Parameters[index];
    const std::string& name = module_.Compiled.Parameters[index].Name;
    if (plan.Automatic.Kind == AutomaticKind::Map && values_.AssignedAt[index] == 0 && context_.Material != nullptr) {
        const PartMaterial::Map& map = GetPartMap(*context_.Material, plan.Automatic.Map);
        if (map.Texture != nullptr && detail::GetShape(*map.Texture) == sampler.Shape) return map;
        // The device's texture may be another part's. Only a sampler that names no texture is written to read it.
        if (sampler.Shape == TextureShape::Flat && sampler.Name != name) {
            return {&detail::DeviceState::GetShared<NeutralMaps>(effect_.Device).Get(plan.Automatic.Map)};
        }
    }

    const auto& own = std::get<Texture>(values_.Objects[plan.FirstObject + sampler.TextureElement]);
    if (!own) return {};
    if (detail::GetShape(own) == sampler.Shape) return {&own};
    throw InvalidOperationException(
        fmt::format("The parameter \"{}\" of {} holds another kind of texture than the sampler \"{}\" reads.", name,
                    effect_.Name, sampler.Name));
}

void DrawValues::FillTransform(std::size_t index, std::byte* constants) const {
    if (context_.View == nullptr && values_.IsAssigned(index, transforms_)) return;
    const Parameter& parameter = module_.Compiled.Parameters[index];
    // A pass with no vertex shader places a model's part, and takes other vertices to be in clip space.
    if (parameter.Hidden && !context_.VertexCount) return;
    WriteMatrix(parameter, constants + parameter.Offset,
                ComputeTransform(module_.Parameters[index].Automatic, transforms_));
}

void DrawValues::FillInstances(std::size_t index, std::byte* constants) const {
    std::span<const Matrix> instances = context_.Instances;
    if (instances.empty() && values_.AssignedAt[index] == 0) instances = {&transforms_.World, 1};
    const Parameter& parameter = module_.Compiled.Parameters[index];
    for (std::size_t element = 0; element < std::min(instances.size(), CountElements(parameter)); ++element) {
        WritePlacement(parameter, constants + LocateElement(parameter, element), instances[element]);
    }
}

void DrawValues::FillBones(std::size_t index, std::byte* constants) const {
    const std::span<const AffineMatrix> bones = context_.Bones.empty() ? effect_.Palette : context_.Bones;
    const Parameter& parameter = module_.Compiled.Parameters[index];
    for (std::size_t element = 0; element < parameter.ElementCount; ++element) {
        WriteBone(parameter, constants + LocateElement(parameter, element),
                  element < bones.size() ? bones[element] : AffineMatrix::Identity, values_.AssignedAt[index] != 0);
    }
}

std::optional<Vector4> DrawValues::Compute(const Automatic& automatic) const {
    const auto spread = [](const auto& scalar) {
        return scalar ? std::optional(Vector4(static_cast<float>(*scalar))) : std::nullopt;
    };
    switch (automatic.Kind) {
        case AutomaticKind::CameraPosition: return Vector4(Matrix::Invert(transforms_.View).GetTranslation(), 1);
        case AutomaticKind::Time: return spread(context_.Time);
        case AutomaticKind::Tint: return context_.Tint;
        case AutomaticKind::VertexCount: return spread(context_.VertexCount);
        case AutomaticKind::HasMap: return spread(HasMap(automatic.Map));
        case AutomaticKind::ViewportSize: {
            const Viewport& viewport = effect_.GetDevice().States.Viewport;
            return Vector4(static_cast<float>(viewport.Width), static_cast<float>(viewport.Height), 0, 0);
        }
        default: return context_.Material != nullptr ? ReadMaterial(*context_.Material, automatic.Kind) : std::nullopt;
    }
}

std::optional<bool> DrawValues::HasMap(std::size_t map) const {
    if (const std::optional<std::size_t> index = module_.Maps[map]; index && values_.AssignedAt[*index] != 0) {
        return static_cast<bool>(std::get<Texture>(values_.Objects[module_.Parameters[*index].FirstObject]));
    }
    if (context_.Material == nullptr) return std::nullopt;
    return GetPartMap(*context_.Material, map).Texture != nullptr;
}

}  // namespace maquette::fx
