#include "asset/channel_properties.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numbers>

namespace maquette {
namespace {

struct ValueRange {
    float Least;
    float Most;
};

constexpr float LargestFloat = std::numeric_limits<float>::max();
constexpr float Unlimited = std::numeric_limits<float>::infinity();
constexpr float HalfOfPi = std::numbers::pi_v<float> / 2;
constexpr float NarrowestAngle = 1e-6F;

constexpr ValueRange AnyNumber{-LargestFloat, LargestFloat};
constexpr ValueRange Share{0, 1};
// glTF ends base and emissive colours at 1, but more is how some exporters brighten, and it draws as they meant.
constexpr ValueRange Amount{0, LargestFloat};
constexpr ValueRange Refraction{1, LargestFloat};
constexpr ValueRange Reach{1e-30F, Unlimited};

enum class Unit : std::uint8_t { None, Length };

struct ChannelProperty {
    ChannelKind Kind;
    std::uint8_t Components;
    ValueRange Range;
    maquette::Unit Unit;
    std::uint16_t Offset = 0;  ///< Of the field, in a PbrMaterial, a TextureTransform or a Light.
};

constexpr std::array<ChannelProperty, ChannelKindCount> ChannelProperties{{
    {ChannelKind::Translation, 3, AnyNumber, Unit::Length},
    {ChannelKind::Rotation, 4, AnyNumber, Unit::None},
    {ChannelKind::Scale, 3, AnyNumber, Unit::None},
    {ChannelKind::MorphWeights, 0, AnyNumber, Unit::None},
    {ChannelKind::Visibility, 1, Share, Unit::None},
    {ChannelKind::BaseColor, 4, Amount, Unit::None, offsetof(PbrMaterial, BaseColor)},
    {ChannelKind::Metallic, 1, Share, Unit::None, offsetof(PbrMaterial, Metallic)},
    {ChannelKind::Roughness, 1, Share, Unit::None, offsetof(PbrMaterial, Roughness)},
    {ChannelKind::NormalScale, 1, AnyNumber, Unit::None, offsetof(PbrMaterial, NormalScale)},
    {ChannelKind::OcclusionStrength, 1, Share, Unit::None, offsetof(PbrMaterial, OcclusionStrength)},
    {ChannelKind::Emissive, 3, Amount, Unit::None, offsetof(PbrMaterial, Emissive)},
    {ChannelKind::AlphaCutoff, 1, AnyNumber, Unit::None, offsetof(PbrMaterial, AlphaCutoff)},
    {ChannelKind::EmissiveStrength, 1, Amount, Unit::None, offsetof(PbrMaterial, EmissiveStrength)},
    {ChannelKind::Ior, 1, Refraction, Unit::None, offsetof(PbrMaterial, Ior)},
    {ChannelKind::Specular, 1, Share, Unit::None, offsetof(PbrMaterial, Specular)},
    {ChannelKind::SpecularColor, 3, Amount, Unit::None, offsetof(PbrMaterial, SpecularColor)},
    {ChannelKind::Glossiness, 1, Share, Unit::None, offsetof(PbrMaterial, Glossiness)},
    {ChannelKind::Clearcoat, 1, Share, Unit::None, offsetof(PbrMaterial, Clearcoat)},
    {ChannelKind::ClearcoatRoughness, 1, Share, Unit::None, offsetof(PbrMaterial, ClearcoatRoughness)},
    {ChannelKind::ClearcoatNormalScale, 1, AnyNumber, Unit::None, offsetof(PbrMaterial, ClearcoatNormalScale)},
    {ChannelKind::SheenColor, 3, Share, Unit::None, offsetof(PbrMaterial, SheenColor)},
    {ChannelKind::SheenRoughness, 1, Share, Unit::None, offsetof(PbrMaterial, SheenRoughness)},
    {ChannelKind::Iridescence, 1, Share, Unit::None, offsetof(PbrMaterial, Iridescence)},
    {ChannelKind::IridescenceIor, 1, Refraction, Unit::None, offsetof(PbrMaterial, IridescenceIor)},
    {ChannelKind::IridescenceThicknessMinimum, 1, Amount, Unit::None,
     offsetof(PbrMaterial, IridescenceThicknessMinimum)},
    {ChannelKind::IridescenceThicknessMaximum, 1, Amount, Unit::None,
     offsetof(PbrMaterial, IridescenceThicknessMaximum)},
    {ChannelKind::AnisotropyStrength, 1, Share, Unit::None, offsetof(PbrMaterial, AnisotropyStrength)},
    {ChannelKind::AnisotropyRotation, 1, AnyNumber, Unit::None, offsetof(PbrMaterial, AnisotropyRotation)},
    {ChannelKind::Transmission, 1, Share, Unit::None, offsetof(PbrMaterial, Transmission)},
    {ChannelKind::Thickness, 1, Amount, Unit::Length, offsetof(PbrMaterial, Thickness)},
    {ChannelKind::AttenuationColor, 3, Share, Unit::None, offsetof(PbrMaterial, AttenuationColor)},
    {ChannelKind::AttenuationDistance, 1, Reach, Unit::Length, offsetof(PbrMaterial, AttenuationDistance)},
    {ChannelKind::Dispersion, 1, Amount, Unit::None, offsetof(PbrMaterial, Dispersion)},
    {ChannelKind::MapOffset, 2, AnyNumber, Unit::None, offsetof(TextureTransform, Offset)},
    {ChannelKind::MapRotation, 1, AnyNumber, Unit::None, offsetof(TextureTransform, Rotation)},
    {ChannelKind::MapScale, 2, AnyNumber, Unit::None, offsetof(TextureTransform, Scale)},
    {ChannelKind::LightColor, 3, Amount, Unit::None, offsetof(Light, Color)},
    {ChannelKind::LightIntensity, 1, Amount, Unit::None, offsetof(Light, Intensity)},
    {ChannelKind::LightRange, 1, Reach, Unit::Length, offsetof(Light, Range)},
    {ChannelKind::LightInnerConeAngle, 1, {0, HalfOfPi}, Unit::None, offsetof(Light, InnerConeAngle)},
    {ChannelKind::LightOuterConeAngle, 1, {NarrowestAngle, HalfOfPi}, Unit::None, offsetof(Light, OuterConeAngle)},
    {ChannelKind::CameraFieldOfView, 1, {NarrowestAngle, 2 * HalfOfPi - NarrowestAngle}, Unit::None},
    {ChannelKind::CameraAspectRatio, 1, Reach, Unit::None},
    {ChannelKind::CameraWidth, 1, AnyNumber, Unit::Length},
    {ChannelKind::CameraHeight, 1, AnyNumber, Unit::Length},
    {ChannelKind::CameraNearPlane, 1, AnyNumber, Unit::Length},
    {ChannelKind::CameraFarPlane, 1, {-LargestFloat, Unlimited}, Unit::Length},
}};

constexpr bool ArePropertiesInOrder() {
    for (std::size_t index = 0; index < ChannelKindCount; ++index) {
        if (static_cast<std::size_t>(ChannelProperties[index].Kind) != index) return false;
    }
    return true;
}
static_assert(ArePropertiesInOrder());

const ChannelProperty& GetProperty(ChannelKind kind) { return ChannelProperties[static_cast<std::size_t>(kind)]; }

void ReadField(const void* object, ChannelKind kind, std::span<float> value) {
    const ChannelProperty& property = GetProperty(kind);
    const std::byte* field = static_cast<const std::byte*>(object) + property.Offset;
    for (std::size_t component = 0; component < property.Components; ++component) {
        std::memcpy(&value[component], field + component * sizeof(float), sizeof(float));
    }
}

void WriteField(void* object, ChannelKind kind, std::span<const float> value) {
    const ChannelProperty& property = GetProperty(kind);
    std::byte* field = static_cast<std::byte*>(object) + property.Offset;
    for (std::size_t component = 0; component < property.Components; ++component) {
        if (std::isnan(value[component])) continue;
        const float number = ClampComponent(kind, component, value[component]);
        std::memcpy(field + component * sizeof(float), &number, sizeof(float));
    }
}

float GetCameraField(const CameraData& camera, ChannelKind kind) {
    switch (kind) {
        case ChannelKind::CameraFieldOfView: return camera.FieldOfView;
        case ChannelKind::CameraAspectRatio: return camera.AspectRatio.value_or(Unlimited);
        case ChannelKind::CameraWidth: return camera.Width;
        case ChannelKind::CameraHeight: return camera.Height;
        case ChannelKind::CameraNearPlane: return camera.NearPlane;
        default: return camera.FarPlane.value_or(Unlimited);
    }
}

}  // namespace

int GetComponentCount(ChannelKind kind) { return GetProperty(kind).Components; }

bool IsLength(ChannelKind kind) { return GetProperty(kind).Unit == Unit::Length; }

float ClampComponent(ChannelKind kind, std::size_t component, float value) {
    if (kind == ChannelKind::Ior && value == 0) return 0;
    const bool isAlpha = kind == ChannelKind::BaseColor && component == 3;
    const ValueRange range = isAlpha ? Share : GetProperty(kind).Range;
    return std::clamp(value, range.Least, range.Most);
}

void ReadProperty(const PbrMaterial& material, ChannelKind kind, std::span<float> value) {
    ReadField(&material, kind, value);
}

void ReadProperty(const TextureTransform& transform, ChannelKind kind, std::span<float> value) {
    ReadField(&transform, kind, value);
}

void ReadProperty(const Light& light, ChannelKind kind, std::span<float> value) { ReadField(&light, kind, value); }

void ReadProperty(const CameraData& camera, ChannelKind kind, std::span<float> value) {
    value[0] = GetCameraField(camera, kind);
}

void WriteProperty(PbrMaterial& material, ChannelKind kind, std::span<const float> value) {
    WriteField(&material, kind, value);
}

void WriteProperty(TextureTransform& transform, ChannelKind kind, std::span<const float> value) {
    WriteField(&transform, kind, value);
}

void WriteProperty(Light& light, ChannelKind kind, std::span<const float> value) { WriteField(&light, kind, value); }

void WriteProperty(CameraData& camera, ChannelKind kind, std::span<const float> value) {
    if (std::isnan(value[0])) return;
    const float number = ClampComponent(kind, 0, value[0]);
    const std::optional<float> ifFinite = number == Unlimited ? std::nullopt : std::optional(number);
    switch (kind) {
        case ChannelKind::CameraFieldOfView: camera.FieldOfView = number; break;
        case ChannelKind::CameraAspectRatio: camera.AspectRatio = ifFinite; break;
        case ChannelKind::CameraWidth: camera.Width = number; break;
        case ChannelKind::CameraHeight: camera.Height = number; break;
        case ChannelKind::CameraNearPlane:
            camera.NearPlane = camera.Kind == ProjectionKind::Perspective ? std::max(number, Reach.Least) : number;
            break;
        default: camera.FarPlane = ifFinite;
    }
}

}  // namespace maquette
