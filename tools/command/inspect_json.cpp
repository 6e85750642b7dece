// An inspection as JSON.

#include "inspection.hpp"
#include "json_values.hpp"
#include "model_terms.hpp"

namespace maquette::command {
namespace {

/// Null for a negative one.
JsonWriter& WriteIndex(JsonWriter& json, int index) { return index < 0 ? json.Null() : json.Value(index); }

template <class Value>
void WriteOptional(JsonWriter& json, const std::optional<Value>& value) {
    if (value) return WriteValue(json, *value);
    json.Null();
}

void WriteTags(JsonWriter& json, const TagValue& tags) {
    if (!tags.IsNull()) WriteValue(json.Key("tags"), tags);
}

template <class Items>
void WriteNames(JsonWriter& json, const Items& items) {
    json.BeginArray();
    for (const auto& item : items) json.Value(item.Name);
    json.EndArray();
}

void WriteBones(JsonWriter& json, const Inspection& inspection) {
    WriteObjects(json, inspection.Model.Bones, [&](const BoneData& bone, std::size_t index) {
        WriteIndex(json.Key("name").Value(bone.Name).Key("parent").Value(bone.Parent).Key("node"), bone.SourceNode);
        WriteValue(json.Key("world"), inspection.Pose.Bones[index].ToMatrix());
        json.Key("visible").Value(inspection.Pose.Shows(static_cast<int>(index)));
        WriteTags(json, bone.Tags);
    });
}

void WriteMeshes(JsonWriter& json, const Inspection& inspection) {
    const auto writePart = [&](const PartData& part, std::size_t /*index*/) {
        json.Key("vertices").Value(part.NumVertices).Key("primitives").Value(part.PrimitiveCount);
        json.Key("topology").Value(GetTerm(part.PrimitiveType));
        json.Key("effect").Value(GetEffectName(inspection.Model.Materials[static_cast<std::size_t>(part.Material)]));
        WriteObjects(json.Key("levels"), part.Levels, [&](const LevelData& level, std::size_t /*index*/) {
            json.Key("primitives").Value(level.PrimitiveCount).Key("error").Value(level.Error);
        });
        WriteTags(json.Key("material").Value(part.Material), part.Tags);
    };
    WriteObjects(json, inspection.Model.Meshes, [&](const MeshData& mesh, std::size_t /*index*/) {
        json.Key("name").Value(mesh.Name).Key("bone").Value(mesh.Bone);
        WriteObjects(json.Key("parts"), inspection.GetParts(mesh), writePart);
        WriteIndex(json.Key("skin"), mesh.Skin).Key("instances").Value(mesh.Instances.size());
        std::vector<std::string> targets = mesh.MorphTargetNames;
        targets.resize(mesh.MorphWeights.size());
        WriteStrings(json.Key("morphTargets"), targets);
        WriteTags(json.Key("visible").Value(inspection.Pose.Shows(mesh)), mesh.Tags);
    });
}

void WriteMaterials(JsonWriter& json, const ModelData& model) {
    WriteObjects(json, model.Materials, [&](const MaterialData& material, std::size_t /*index*/) {
        json.Key("name").Value(material.Name).Key("effect").Value(GetEffectName(material));
        if (!material.CustomEffect.empty()) json.Key("effectName").Value(material.CustomEffect);
        if (!material.Stock) {
            json.Key("shading").Value(GetTerm(material.Pbr.Shading));
            json.Key("alphaMode").Value(GetTerm(material.Pbr.AlphaMode));
        }
        json.Key("doubleSided").Value(material.Pbr.DoubleSided).Key("maps").BeginObject();
        for (const MapUse& map : ListMaps(material)) json.Key(map.Name).Value(map.Image);
        WriteTags(json.EndObject(), material.Tags);
    });
}

void WriteImages(JsonWriter& json, const Inspection& inspection) {
    WriteObjects(json, inspection.Model.Images, [&](const ImageData& image, std::size_t index) {
        const Point size = inspection.ImageSizes[index].value_or(Point(-1, -1));
        json.Key("name").Value(image.Name).Key("bytes").Value(image.Encoded.size());
        WriteIndex(json.Key("width"), size.X);
        WriteIndex(json.Key("height"), size.Y);
    });
}

void WriteCounts(JsonWriter& json, const SceneCounts& counts) {
    json.BeginObject().Key("nodes").Value(counts.Nodes).Key("maxNodeDepth").Value(counts.MaxNodeDepth);
    json.Key("meshPlacements").Value(counts.MeshPlacements).Key("distinctMeshes").Value(counts.DistinctMeshes);
    json.Key("sharedMeshes").Value(counts.SharedMeshes).Key("gpuInstances").Value(counts.GpuInstances);
    json.Key("parts").Value(counts.Parts).Key("materials").Value(counts.Materials).Key("images").Value(counts.Images);
    json.Key("skins").Value(counts.Skins).Key("clips").Value(counts.Clips).Key("cameras").Value(counts.Cameras);
    json.Key("lights").Value(counts.Lights).EndObject();
}

void WriteMemory(JsonWriter& json, const MemoryUse& use) {
    json.BeginObject().Key("vertices").Value(use.Vertices).Key("indices").Value(use.Indices);
    json.Key("morphTargets").Value(use.MorphTargets).Key("instances").Value(use.Instances);
    json.Key("animation").Value(use.Animation).Key("textures").Value(use.Textures);
    json.Key("total").Value(use.GetTotal()).EndObject();
}

}  // namespace

std::string ToJson(const Inspection& inspection) {
    const ModelData& model = inspection.Model;
    JsonWriter json;
    json.BeginObject().Key("format").Value(model.Format);
    WriteCounts(json.Key("counts"), model.Report.Counts);
    WriteStrings(json.Key("scenes"), model.SceneNames);
    WriteIndex(json.Key("scene"), model.Scene);
    WriteBones(json.Key("bones"), inspection);
    WriteMeshes(json.Key("root").Value(model.Root).Key("meshes"), inspection);
    json.Key("triangles").Value(inspection.Measure.Triangles).Key("skins").Value(model.Skins.size());
    WriteMaterials(json.Key("materials"), model);
    WriteImages(json.Key("images"), inspection);
    WriteObjects(json.Key("clips"), model.Clips, [&](const ClipData& clip, std::size_t /*index*/) {
        json.Key("name").Value(clip.Name).Key("duration").Value(clip.Duration);
    });
    WriteNames(json.Key("variants"), model.Variants);
    WriteIndex(json.Key("variant"), inspection.Variant.value_or(-1));
    WriteNames(json.Key("cameras"), model.Cameras);
    WriteObjects(json.Key("lights"), model.Lights, [&](const LightData& light, std::size_t /*index*/) {
        json.Key("name").Value(light.Name).Key("kind").Value(GetTerm(light.Light.Kind)).Key("bone").Value(light.Bone);
    });
    WriteOptional(json.Key("bounds"), inspection.Measure.Bounds);
    WriteOptional(json.Key("centroid"), inspection.Measure.Centroid);
    WriteMemory(json.Key("memory"), inspection.Memory);
    WriteTags(json, model.Tags);
    WriteValue(json.Key("report"), model.Report);
    return json.EndObject().GetText() + "\n";
}

}  // namespace maquette::command
