#include "formats/cnj/write/scene_keys.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "asset/mesh_tools.hpp"
#include "formats/cnj/import_report.hpp"
#include "formats/cnj/vocabulary.hpp"

namespace maquette::formats::cnj {
namespace {

/// Finite transforms can have a product that is not, and JSON cannot spell it.
const Matrix& RequireFiniteMatrix(const Export& output, const Matrix& matrix, std::string_view name) {
    if (!std::ranges::all_of(std::bit_cast<std::array<float, 16>>(matrix), [](float x) { return std::isfinite(x); })) {
        output.Context.Fail("not-finite", {}, "the transform of {} is beyond what a float holds", Quote(name));
    }
    return matrix;
}

/// For each bone, whether it and its ancestors are visible at rest.
std::vector<bool> FindShownBones(const ModelData& model) {
    std::vector<bool> shown;
    shown.reserve(model.Bones.size());
    for (const BoneData& bone : model.Bones) {
        shown.push_back(bone.Visible && (bone.Parent < 0 || shown[static_cast<std::size_t>(bone.Parent)]));
    }
    return shown;
}

/// The directional light that does what this one does at the origin.
StockLight ToStockLight(Export& output, std::size_t index) {
    const LightData& data = output.Model.Lights[index];
    const Light light = data.Light.Transform(ElementAt(output.Absolutes, data.Bone));
    const bool isDirectional = light.Kind == LightKind::Directional;
    const Vector3 direction = light.Kind == LightKind::Point ? -light.Position : light.Direction;

    const float falloff = isDirectional ? 1 : std::max(1.0F, light.Position.LengthSquared());
    const Vector3 color = light.Color * (light.Intensity / falloff);
    const Vector3 clamped = Vector3::Clamp(color, Vector3::Zero, Vector3::One);
    if (!isDirectional || clamped != color) {
        output.Context.Warn("cnj-light-approximated", At("lights", index),
                            "{} became a directional light with a colour of at most 1", Quote(data.Name));
    }
    return {mesh_tools::NormalizeOr(direction, Vector3::Down), clamped};
}

std::vector<StockLight> ChooseLights(Export& output) {
    const ModelData& model = output.Model;
    const std::vector<bool> shown = FindShownBones(model);
    std::vector<StockLight> lights;
    for (std::size_t index = 0; index < model.Lights.size(); ++index) {
        const bool isShown = shown[static_cast<std::size_t>(model.Lights[index].Bone)];
        if (isShown && lights.size() < MostLights) {
            lights.push_back(ToStockLight(output, index));
            continue;
        }
        output.Context.Warn("cnj-light-dropped", At("lights", index), "{} was left out: {}",
                            Quote(model.Lights[index].Name), isShown ? "CNJ holds three lights" : "it is hidden");
    }
    const bool hasOwnLights = !lights.empty();
    for (std::size_t index = 0; index < model.Materials.size(); ++index) {
        const std::optional<StockMaterial>& stock = model.Materials[index].Stock;
        if (!stock || stock->Lighting != StockLighting::Stored) continue;
        // A CNJ's lights are read as both, and the effects' copy is the exact one.
        if (lights.empty() || (hasOwnLights && lights.size() == stock->Lights.size())) return stock->Lights;
        output.Context.Warn("cnj-light-dropped", At("materials", index),
                            "a CNJ model has one set of lights, so this effect loses its own");
    }
    return lights;
}

template <class Item>
std::size_t CountTagged(const std::vector<Item>& items) {
    return static_cast<std::size_t>(std::ranges::count_if(items, [](const Item& item) { return !item.Tags.IsNull(); }));
}

}  // namespace

int AddBoneEntry(Export& output, JsonLines& bones, std::string_view name, int parent, const Matrix& transform) {
    JsonOutput entry = JsonOutput::Object().Set("parent", parent);
    entry.Set("transform", RequireFiniteMatrix(output, transform, name)).Set("name", name);
    output.Context.CheckCount(static_cast<std::size_t>(bones.GetCount()) + 1, {});
    output.Context.Spend(1, entry.GetText().size(), {});
    bones.Add(entry);
    return bones.GetCount() - 1;
}

JsonLines ListBones(Export& output) {
    JsonLines bones;
    if (output.FirstBone > 0) AddBoneEntry(output, bones, "Root", -1, Matrix::Identity);
    for (const BoneData& bone : output.Model.Bones) {
        AddBoneEntry(output, bones, bone.Name, output.FirstBone + bone.Parent, bone.GetTransform());
    }
    return bones;
}

JsonLines ListLights(Export& output) {
    JsonLines lights;
    for (const StockLight& light : ChooseLights(output)) {
        lights.Add(JsonOutput::Object().Set("direction", light.Direction).Set("diffuseColor", light.DiffuseColor));
    }
    return lights;
}

JsonOutput ListCameras(Export& output) {
    JsonLines cameras;
    for (const CameraData& camera : output.Model.Cameras) {
        const bool isPerspective = camera.Kind == ProjectionKind::Perspective;
        JsonOutput entry = JsonOutput::Object().Set("sceneNode", output.FirstBone + camera.Bone);
        entry.Set("perspective", isPerspective);
        if (isPerspective) {
            entry.Set("yfov", camera.FieldOfView).Set("aspectRatio", camera.AspectRatio.value_or(0));
        } else {
            entry.Set("xmag", camera.Width / 2).Set("ymag", camera.Height / 2);
        }
        entry.Set("znear", camera.NearPlane).Set("zfar", camera.FarPlane.value_or(0));
        entry.Set("worldTransform", RequireFiniteMatrix(output, ElementAt(output.Absolutes, camera.Bone), camera.Name));
        cameras.Add(entry.Set("name", camera.Name));
    }
    return cameras.ToArray();
}

void ReportSceneLosses(Export& output) {
    const ModelData& model = output.Model;
    LoadContext& context = output.Context;
    for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
        if (model.Bones[bone].Visible) continue;
        context.Warn("cnj-visibility-dropped", At("bones", bone),
                     "CNJ hides nothing, so the meshes on {} and below it show", Quote(model.Bones[bone].Name));
    }
    // What a CNJ source reported is in the model's report too, which is written.
    const bool hasOnlyReport = model.Tags.GetKind() == TagKind::Dictionary && model.Tags.GetTags().size() == 1 &&
                               model.Tags.Find(ImportReportKey) != nullptr;
    const std::size_t tagged = (model.Tags.IsNull() || hasOnlyReport ? 0 : 1) + CountTagged(model.Bones) +
                               CountTagged(model.Meshes) + CountTagged(model.Parts) + CountTagged(model.Materials);
    if (tagged > 0) {
        context.Warn("cnj-tags-dropped", {}, "CNJ holds no tags, so they were left out in {} of the model's pieces",
                     tagged);
    }
    const auto isNamed = [](const auto& item) { return !item.Name.empty(); };
    const auto namesTargets = [](const MeshData& mesh) { return !mesh.MorphTargetNames.empty(); };
    if (std::ranges::any_of(model.Materials, isNamed) || std::ranges::any_of(model.Lights, isNamed) ||
        std::ranges::any_of(model.Skins, isNamed) || std::ranges::any_of(model.Meshes, namesTargets)) {
        context.Inform("cnj-names-dropped", {}, "CNJ holds no names of materials, skins, morph targets or lights");
    }
    if (std::ranges::any_of(model.Meshes, [](const MeshData& mesh) { return mesh.Sphere.has_value(); })) {
        context.Inform("cnj-spheres-dropped", {}, "CNJ holds no bounding spheres: a reader computes its own");
    }
}

}  // namespace maquette::formats::cnj
