#include "maquette/asset/model_data.hpp"

#include <cmath>
#include <numbers>

#include "asset/validation.hpp"

namespace maquette {
namespace {

using validation::Subject;

std::string Describe(const Subject& subject) {
    if (*subject.Kind == '\0') return {};
    const std::string name = subject.Name.empty() ? "" : fmt::format(" '{}'", subject.Name);
    const std::string owner = subject.Owner != nullptr ? Describe(*subject.Owner) + ", " : "";
    return fmt::format("{}{} {}{}", owner, subject.Kind, subject.Index, name);
}

void CheckBone(const Subject& subject, const BoneData& bone) {
    if (bone.Parent < -1 || bone.Parent >= static_cast<std::ptrdiff_t>(subject.Index)) {
        subject.Fail("invalid-hierarchy", "its parent, {}, is not an earlier bone", bone.Parent);
    }
    if (bone.SourceNode < -1) subject.Fail("reference-out-of-range", "{} is not a node", bone.SourceNode);
    if (bone.ExactTransform) subject.CheckFinite("its matrix", *bone.ExactTransform);
    subject.CheckFinite("its translation", bone.Translation);
    subject.CheckFinite("its rotation", bone.Rotation);
    subject.CheckFinite("its scale", bone.Scale);
}

void CheckSkin(const Subject& subject, const SkinData& skin) {
    for (const int joint : skin.Joints) subject.CheckReference("bone", joint, subject.Model.Bones.size());
    if (skin.InverseBindMatrices.size() != skin.Joints.size()) {
        subject.Fail("invalid-skin", "it has {} joints but {} inverse bind matrices", skin.Joints.size(),
                     skin.InverseBindMatrices.size());
    }
    subject.CheckAllFinite("an inverse bind matrix", skin.InverseBindMatrices);
}

void CheckFactors(const Subject& subject, const PbrMaterial& pbr) {
    subject.CheckFinite("its base colour", pbr.BaseColor);
    subject.CheckFinite("its emissive colour", pbr.Emissive);
    subject.CheckFinite("its specular colour", pbr.SpecularColor);
    subject.CheckFinite("its sheen colour", pbr.SheenColor);
    subject.CheckFinite("its attenuation colour", pbr.AttenuationColor);
    subject.CheckFinite("a factor", std::array{pbr.Metallic,
                                               pbr.Roughness,
                                               pbr.NormalScale,
                                               pbr.OcclusionStrength,
                                               pbr.AlphaCutoff,
                                               pbr.EmissiveStrength,
                                               pbr.Ior,
                                               pbr.Specular,
                                               pbr.Glossiness,
                                               pbr.Clearcoat,
                                               pbr.ClearcoatRoughness,
                                               pbr.ClearcoatNormalScale,
                                               pbr.SheenRoughness,
                                               pbr.Iridescence,
                                               pbr.IridescenceIor,
                                               pbr.IridescenceThicknessMinimum,
                                               pbr.IridescenceThicknessMaximum,
                                               pbr.AnisotropyStrength,
                                               pbr.AnisotropyRotation,
                                               pbr.Transmission,
                                               pbr.Thickness,
                                               pbr.Dispersion});
    if (pbr.Ior < 1 && pbr.Ior != 0) {
        subject.Fail("invalid-material", "its index of refraction, {}, is neither 0 nor at least 1", pbr.Ior);
    }
    if (std::isnan(pbr.AttenuationDistance) || pbr.AttenuationDistance <= 0) {
        subject.Fail("invalid-material", "its attenuation distance is not above 0");
    }
}

void CheckMap(const Subject& subject, const MapData& map) {
    if (map.Image != -1) subject.CheckReference("image", map.Image, subject.Model.Images.size());
    subject.CheckFinite("a map's transform", map.Transform);
    if (map.TextureCoordinate != 0 && map.TextureCoordinate != 1) {
        subject.Fail("invalid-material", "a map uses UV set {}, not 0 or 1", map.TextureCoordinate);
    }
    if (map.Filter > TextureFilter::MinPointMagLinearMipPoint || map.AddressU > TextureAddressMode::Mirror ||
        map.AddressV > TextureAddressMode::Mirror) {
        subject.Fail("invalid-material", "a map's filter or address mode is unknown");
    }
}

void CheckStock(const Subject& subject, const StockMaterial& stock) {
    if (stock.Kind > StockEffectKind::EnvironmentMap || stock.Lighting > StockLighting::Unlit ||
        stock.AlphaFunction > CompareFunction::NotEqual) {
        subject.Fail("invalid-material", "its stock effect, lighting or alpha function is unknown");
    }
    subject.CheckFinite("a colour", std::array{stock.DiffuseColor, stock.EmissiveColor, stock.SpecularColor,
                                               stock.EnvironmentMapSpecular});
    subject.CheckFinite("a factor",
                        std::array{stock.SpecularPower, stock.Alpha, stock.EnvironmentMapAmount, stock.FresnelFactor});
    if (stock.WeightsPerVertex != 1 && stock.WeightsPerVertex != 2 && stock.WeightsPerVertex != 4) {
        subject.Fail("invalid-material", "it has {} weights a vertex, not 1, 2 or 4", stock.WeightsPerVertex);
    }
    if (stock.Lights.size() > 3)
        subject.Fail("invalid-material", "it has {} lights, and three is the most", stock.Lights.size());
    subject.CheckAllFinite("a light", stock.Lights);
    CheckMap(subject, stock.SecondMap);
}

void CheckMaterial(const Subject& subject, const MaterialData& material) {
    const PbrMaterial& pbr = material.Pbr;
    CheckFactors(subject, pbr);
    if (pbr.Shading > ShadingModel::Unlit) subject.Fail("invalid-material", "its shading model is unknown");
    if (pbr.AlphaMode > AlphaMode::Blend) subject.Fail("invalid-material", "its alpha mode is unknown");
    for (const MapData& map : material.Maps) CheckMap(subject, map);
    if (material.Stock) CheckStock(subject, *material.Stock);
}

void CheckCamera(const Subject& subject, const CameraData& camera) {
    subject.CheckReference("bone", camera.Bone, subject.Model.Bones.size());
    subject.CheckFinite("its projection", std::array{camera.FieldOfView, camera.AspectRatio.value_or(1), camera.Width,
                                                     camera.Height, camera.NearPlane, camera.FarPlane.value_or(1)});
    if (camera.Kind == ProjectionKind::Perspective) {
        if (camera.FieldOfView <= 0 || camera.FieldOfView >= std::numbers::pi_v<float>) {
            subject.Fail("invalid-camera", "its field of view, {}, is not between 0 and pi", camera.FieldOfView);
        }
        if (camera.AspectRatio.value_or(1) <= 0) subject.Fail("invalid-camera", "its aspect ratio is not above 0");
        if (camera.NearPlane <= 0) subject.Fail("invalid-camera", "its near plane is not above 0");
    } else if (camera.Kind == ProjectionKind::Orthographic) {
        if (camera.Width == 0 || camera.Height == 0) subject.Fail("invalid-camera", "its width or height is 0");
        if (!camera.FarPlane) subject.Fail("invalid-camera", "it is orthographic and has no far plane");
    } else {
        subject.Fail("invalid-camera", "its kind of projection is unknown");
    }
    if (camera.FarPlane && *camera.FarPlane <= camera.NearPlane) {
        subject.Fail("invalid-camera", "its far plane, {}, is not beyond its near plane, {}", *camera.FarPlane,
                     camera.NearPlane);
    }
}

void CheckLight(const Subject& subject, const LightData& light) {
    subject.CheckReference("bone", light.Bone, subject.Model.Bones.size());
    if (const char* fault = light.Light.FindFault()) subject.Fail("invalid-light", "{}", fault);
}

template <class Item, class Check>
void CheckEach(const ModelData& model, const char* kind, const std::vector<Item>& items, Check check) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        check(Subject{model, kind, index, items[index].Name}, items[index]);
    }
}

}  // namespace

void Subject::Throw(const char* code, fmt::string_view cause, fmt::format_args values) const {
    throw ContentLoadException(code, Model.File, Describe(*this), fmt::vformat(cause, values));
}

void Subject::FailNotFinite(const char* what) const { Fail("not-finite", "{} holds an infinity or a NaN", what); }

Matrix BoneData::GetTransform() const {
    if (ExactTransform) return *ExactTransform;
    const Matrix turn = Matrix::CreateFromQuaternion(Rotation);
    // clang-format off
    return {turn.M11 * Scale.X, turn.M12 * Scale.X, turn.M13 * Scale.X, 0,
            turn.M21 * Scale.Y, turn.M22 * Scale.Y, turn.M23 * Scale.Y, 0,
            turn.M31 * Scale.Z, turn.M32 * Scale.Z, turn.M33 * Scale.Z, 0,
            Translation.X,      Translation.Y,      Translation.Z,      1};
    // clang-format on
}

Matrix InstanceData::GetTransform() const {
    return BoneData{.Translation = Translation, .Rotation = Rotation, .Scale = Scale}.GetTransform();
}

void ModelData::Validate() const {
    const Subject whole{*this};
    if (Bones.empty()) whole.Fail("invalid-hierarchy", "the model has no bones");
    whole.CheckReference("root bone", Root, Bones.size());
    if (Scene != -1) whole.CheckReference("scene", Scene, SceneNames.size());
    CheckEach(*this, "bone", Bones, CheckBone);
    CheckEach(*this, "skin", Skins, CheckSkin);
    CheckEach(*this, "material", Materials, CheckMaterial);
    CheckEach(*this, "camera", Cameras, CheckCamera);
    CheckEach(*this, "light", Lights, CheckLight);
    validation::CheckGeometry(*this);
    validation::CheckClips(*this);
    validation::CheckTags(*this);
}

}  // namespace maquette
