#include "formats/cnj/model_document.hpp"

#include <array>
#include <bit>

#include "formats/cnj/envelope.hpp"
#include "formats/cnj/import_report.hpp"
#include "formats/cnj/vocabulary.hpp"

namespace maquette::formats::cnj {
namespace {

void ParseBoneTransform(JsonValue& json, Matrix& transform) {
    if (std::array<float, 16> numbers{}; json.TryGetFloats(numbers))
        return Set(transform, std::bit_cast<Matrix>(numbers));
    json.GetContext().Warn("transform-repaired", {json.GetPath()}, "it is not 16 numbers; it was read as the identity");
}

void ParseBoneEntry(JsonValue& json, BoneDescription& bone) {
    json.GetContext().Spend(1, sizeof(BoneDescription), {});
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(bone.Name, value.GetText());
        if (key == "parent") return Set(bone.Parent, value.GetInteger());
        if (key == "transform") return ParseBoneTransform(value, bone.Transform);
        value.Skip();
    });
}

void ParseClipEntry(JsonValue& json, ClipEntry& clip) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(clip.Name, value.GetText());
        if (key == "clip") return Set(clip.Clip, value.GetString());
        value.Skip();
    });
}

void ParseLightEntry(JsonValue& json, StockLight& light) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "direction") return ReadVector(value, light.Direction);
        if (key == "diffuseColor") return ReadVector(value, light.DiffuseColor);
        value.Skip();
    });
}

void ParseCameraEntry(JsonValue& json, CameraDescription& camera) {
    gltf::Projection& projection = camera.Projection;
    bool isPlaced = false;
    json.ForEachMember([&](Key key, JsonValue& value) {
        isPlaced |= key == "worldTransform";
        if (key == "name") return Set(camera.Name, value.GetText());
        if (key == "sceneNode") return Set(camera.Bone, value.GetInteger());
        if (key == "perspective") return Set(camera.IsPerspective, value.GetBool());
        if (key == "yfov") return Set(projection.YFov, value.GetFloat());
        if (key == "aspectRatio") return Set(projection.AspectRatio, value.GetFloat());
        if (key == "xmag") return Set(projection.XMag, value.GetFloat());
        if (key == "ymag") return Set(projection.YMag, value.GetFloat());
        if (key == "znear") return Set(projection.ZNear, value.GetFloat());
        if (key == "zfar") return Set(projection.ZFar, value.GetFloat());
        if (key == "worldTransform") return ReadVector(value, camera.World);
        value.Skip();
    });
    RequireMember(json, isPlaced, "worldTransform");
}

void ParseBoneIndex(JsonValue& json, int& bone) { bone = json.GetInteger(); }

void ParseRigMember(Key key, JsonValue& value, ModelDocument& document) {
    if (key == "skeleton") return Set(document.Skeleton, value.GetString());
    if (key == "animations") return json::ReadList<ParseClipEntry>(value, document.Clips);
    value.Skip();
}

}  // namespace

ModelDocument ParseCnjModel(LoadContext& context, const Bytes& file) {
    static constexpr std::array<std::string_view, 1> types{"Model"};
    ModelDocument document;
    ModelDescription& model = document.Model;
    const Envelope envelope = VisitDocument(context, file, {types, 2, "not-a-model"}, [&](Key key, JsonValue& value) {
        if (key == "meshes") return json::ReadList<ParseMeshEntry>(value, document.Entries);
        if (key == "bones") return json::ReadList<ParseBoneEntry>(value, model.Bones);
        if (key == SkeletonBonesKey) return json::ReadList<ParseBoneIndex>(value, document.SkeletonBones);
        if (key == "lights") return json::ReadList<ParseLightEntry>(value, model.Lights);
        if (key == "cameras") return json::ReadList<ParseCameraEntry>(value, model.Cameras);
        if (key == "materialVariantNames") return json::ReadList<json::ReadString>(value, model.VariantNames);
        if (key == ImportReportKey) return Set(document.ImportReport, value.GetTag());
        ParseRigMember(key, value, document);
    });
    model.IsLitLikeGltf = envelope.Version >= 2;
    return document;
}

ModelDocument ParseSkinnedModel(LoadContext& context, const Bytes& file) {
    ModelDocument document;
    VisitFile(context, file, [&](Key key, JsonValue& value) {
        if (key == "parts") return json::ReadList<ParseSkinnedPart>(value, document.Entries);
        ParseRigMember(key, value, document);
    });
    if (document.Skeleton.empty()) context.Fail("property-missing", {}, "this skinned model has no \"skeleton\"");
    return document;
}

}  // namespace maquette::formats::cnj
