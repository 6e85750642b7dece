#include "inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "console.hpp"
#include "json_writer.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "maquette/formats/image_codec.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

/// A model in the pose that the flags chose.
struct Inspection {
    ModelData Model;
    std::optional<int> Clip;
    float Time = 0;
    std::vector<AffineMatrix> Absolute;
    GeometryMeasure Measure;
};

Inspection Examine(const InspectOptions& options) {
    Inspection result{.Model = LoadModel(options.File, options.Model)};
    ModelData& model = result.Model;
    result.Clip = ResolveClip(model, options.Model);
    // A damaged image shows only when it is decoded, and the report must match that of a render.
    DecodeImages(model, GetLoadOptions(options.Model), model.Report);

    const AnimationSet animations(model);
    Pose pose(animations.GetSkeleton());
    if (result.Clip) {
        const AnimationClip& clip = animations.GetClips()[static_cast<std::size_t>(*result.Clip)];
        result.Time = std::clamp(options.Model.Time, 0.0F, clip.GetDuration());
        clip.Sample(result.Time, pose);
    }
    result.Absolute.resize(model.Bones.size());
    animations.GetSkeleton().Compose(pose, result.Absolute);
    result.Measure = MeasureGeometry(model, animations, result.Absolute, pose.GetMorphWeights());
    return result;
}

std::span<const PartData> GetParts(const ModelData& model, const MeshData& mesh) {
    return std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount);
}

std::string_view GetTopologyName(PrimitiveType type) {
    switch (type) {
        case PrimitiveType::TriangleList: return "TriangleList";
        case PrimitiveType::TriangleStrip: return "TriangleStrip";
        case PrimitiveType::LineList: return "LineList";
        case PrimitiveType::LineStrip: return "LineStrip";
        case PrimitiveType::PointList: break;
    }
    return "PointList";
}

void WriteVector(JsonWriter& json, const Vector3& v) { json.BeginArray().Value(v.X).Value(v.Y).Value(v.Z).EndArray(); }

void WriteBone(JsonWriter& json, const BoneData& bone, const Matrix& world) {
    json.BeginObject().Key("name").Value(bone.Name).Key("parent").Value(bone.Parent).Key("node");
    bone.SourceNode < 0 ? json.Null() : json.Value(bone.SourceNode);
    json.Key("world").BeginArray();
    for (const float element :
         {world.M11, world.M12, world.M13, world.M14, world.M21, world.M22, world.M23, world.M24, world.M31, world.M32,
          world.M33, world.M34, world.M41, world.M42, world.M43, world.M44}) {
        json.Value(element);
    }
    json.EndArray().EndObject();
}

void WriteMesh(JsonWriter& json, const ModelData& model, const MeshData& mesh) {
    json.BeginObject().Key("name").Value(mesh.Name).Key("bone").Value(mesh.Bone).Key("parts").BeginArray();
    for (const PartData& part : GetParts(model, mesh)) {
        json.BeginObject().Key("vertices").Value(part.NumVertices).Key("primitives").Value(part.PrimitiveCount);
        json.Key("topology").Value(GetTopologyName(part.PrimitiveType)).Key("effect").Value("PbrEffect").EndObject();
    }
    json.EndArray().EndObject();
}

void WriteExtent(JsonWriter& json, const GeometryMeasure& measure) {
    json.Key("bounds");
    if (measure.Bounds) {
        WriteVector(json.BeginObject().Key("min"), measure.Bounds->Min);
        WriteVector(json.Key("max"), measure.Bounds->Max);
        json.EndObject();
    } else {
        json.Null();
    }
    json.Key("centroid");
    if (measure.Centroid) {
        WriteVector(json, *measure.Centroid);
    } else {
        json.Null();
    }
}

std::string ToJson(const Inspection& inspection) {
    const ModelData& model = inspection.Model;
    JsonWriter json;
    json.BeginObject().Key("format").Value(model.Format).Key("bones").BeginArray();
    for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
        WriteBone(json, model.Bones[bone], inspection.Absolute[bone].ToMatrix());
    }
    json.EndArray().Key("root").Value(model.Root).Key("meshes").BeginArray();
    for (const MeshData& mesh : model.Meshes) WriteMesh(json, model, mesh);
    json.EndArray().Key("triangles").Value(inspection.Measure.Triangles).Key("skins").Value(model.Skins.size());
    json.Key("clips").BeginArray();
    for (const ClipData& clip : model.Clips) {
        json.BeginObject().Key("name").Value(clip.Name).Key("duration").Value(clip.Duration).EndObject();
    }
    json.EndArray().Key("variants").BeginArray().EndArray().Key("cameras").BeginArray();
    for (const CameraData& camera : model.Cameras) json.Value(camera.Name);
    json.EndArray();
    WriteExtent(json, inspection.Measure);
    json.Key("report").BeginArray();
    for (const Diagnostic& entry : model.Report) {
        json.BeginObject().Key("severity").Value(ToString(entry.Severity)).Key("code").Value(entry.Code);
        json.Key("subject").Value(entry.Subject).Key("message").Value(entry.Message).EndObject();
    }
    return json.EndArray().EndObject().GetText() + "\n";
}

std::string DescribeName(const std::string& name) { return name.empty() ? "(unnamed)" : name; }

std::string DescribeVector(const Vector3& v) { return fmt::format("({:.5g}, {:.5g}, {:.5g})", v.X, v.Y, v.Z); }

std::string DescribeMesh(const ModelData& model, const MeshData& mesh) {
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    for (const PartData& part : GetParts(model, mesh)) {
        vertices += part.NumVertices;
        if (IsTriangles(part.PrimitiveType)) triangles += part.PrimitiveCount;
    }
    std::string text = fmt::format("{}: {}, {}, {}, ", DescribeName(mesh.Name), Count(mesh.PartCount, "part", "parts"),
                                   Count(vertices, "vertex", "vertices"), Count(triangles, "triangle", "triangles"));
    if (!mesh.MorphWeights.empty()) text += Count(mesh.MorphWeights.size(), "morph target", "morph targets") + ", ";
    return text + (mesh.Skin < 0 ? fmt::format("on bone {}", mesh.Bone) : fmt::format("with skin {}", mesh.Skin));
}

std::string DescribeBone(const ModelData& model, const BoneData& bone) {
    constexpr std::size_t maxIndent = 48;
    std::string indent;
    for (int parent = bone.Parent; parent >= 0 && indent.size() < maxIndent; indent += "  ") {
        parent = model.Bones[static_cast<std::size_t>(parent)].Parent;
    }
    return indent + DescribeName(bone.Name);
}

/// A heading and a numbered line for each item, up to a screenful. Nothing if there are no items.
template <class Items, class Describe>
std::string List(std::string_view heading, const Items& items, const Describe& describe) {
    constexpr std::size_t maxLines = 50;
    if (items.empty()) return {};
    std::string text = fmt::format("\n{} ({})\n", heading, items.size());
    for (std::size_t index = 0; index < std::min(items.size(), maxLines); ++index) {
        text += fmt::format("{:4}  {}\n", index, ToPrintable(describe(items[index])));
    }
    if (items.size() > maxLines)
        text += fmt::format("      and {} more, which --json lists\n", items.size() - maxLines);
    return text;
}

std::string DescribeTotals(const Inspection& inspection) {
    const ModelData& model = inspection.Model;
    const GeometryMeasure& measure = inspection.Measure;
    std::string text = fmt::format("File       {}\nFormat     {}\n", ToPrintable(model.File), model.Format);
    text += fmt::format("Contents   {}, {}, {}\n", Count(measure.Triangles, "triangle", "triangles"),
                        Count(model.Materials.size(), "material", "materials"),
                        Count(model.Images.size(), "image", "images"));
    text += inspection.Clip ? fmt::format("Pose       clip {} at {:.4g} s\n", *inspection.Clip, inspection.Time)
                            : "Pose       at rest\n";
    if (const std::optional<BoundingBox>& box = measure.Bounds) {
        text += fmt::format("Bounds     {} to {}\nSize       {}\n", DescribeVector(box->Min), DescribeVector(box->Max),
                            DescribeVector(box->Max - box->Min));
    }
    if (measure.Centroid) text += fmt::format("Centroid   {}\n", DescribeVector(*measure.Centroid));
    return text;
}

std::string ToSummary(const Inspection& inspection) {
    const ModelData& model = inspection.Model;
    std::string text = DescribeTotals(inspection);
    text += List("Meshes", model.Meshes, [&](const MeshData& mesh) { return DescribeMesh(model, mesh); });
    text += List("Bones", model.Bones, [&](const BoneData& bone) { return DescribeBone(model, bone); });
    text += List("Skins", model.Skins, [](const SkinData& skin) {
        return fmt::format("{}: {}", DescribeName(skin.Name), Count(skin.Joints.size(), "joint", "joints"));
    });
    text += List("Clips", model.Clips, [](const ClipData& clip) {
        return fmt::format("{}: {:.4g} s, {}", DescribeName(clip.Name), clip.Duration,
                           Count(clip.Channels.size(), "channel", "channels"));
    });
    text += List("Cameras", model.Cameras, [](const CameraData& camera) {
        const char* kind = camera.Kind == ProjectionKind::Perspective ? "perspective" : "orthographic";
        return fmt::format("{}: {}, on bone {}", DescribeName(camera.Name), kind, camera.Bone);
    });
    text += List("Report", model.Report, [](const Diagnostic& entry) {
        return fmt::format("{}: {}", ToString(entry.Severity), DescribeDiagnostic(entry));
    });
    return text;
}

}  // namespace

void Inspect(const InspectOptions& options) {
    const Inspection inspection = Examine(options);
    PrintWarnings(inspection.Model.File, inspection.Model.Report);
    PrintResult(options.Json ? ToJson(inspection) : ToSummary(inspection));
}

}  // namespace maquette::command
