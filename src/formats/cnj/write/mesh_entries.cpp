#include "formats/cnj/write/mesh_entries.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "formats/cnj/vocabulary.hpp"
#include "formats/cnj/write/packed_geometry.hpp"
#include "formats/cnj/write/scene_keys.hpp"

namespace maquette::formats::cnj {
namespace {

/// One part under its default material or under a variant: all of an entry that is the same wherever it is placed.
struct PartState {
    int Variant = -1;
    JsonOutput Entry;
    bool HasMorphs = false;
};

/// The sidecars of one packing of a part's vertices.
struct WrittenVertices {
    int Set = 0;
    VertexNeeds Needs;
    std::uint32_t Stride = 0;
    std::string Vertices;
    std::string Morphs;
};

/// A part whose files are being written.
struct PartFiles {
    std::size_t Index = 0;
    std::string Stem;
    std::vector<std::uint32_t> Sources;
    std::string Indices;
    std::vector<WrittenVertices> Packings;
};

/// Of points or lines.
std::string_view GetTopologyName(PrimitiveType type) {
    if (type == PrimitiveType::PointList) return GetWord(TopologyWords, gltf::Mode::Points);
    return GetWord(TopologyWords, type == PrimitiveType::LineList ? gltf::Mode::Lines : gltf::Mode::LineStrip);
}

struct MeshEntryWriter {
    Export& Output;
    const MeshGroup& Group;
    const JointPalette* Palette;
    MaterialWriter& Materials;
    std::map<std::size_t, std::vector<PartState>> States;  // By part, the default first.
    JsonLines Entries;
    int PlacementCount = 0;

    const WrittenVertices& WriteVertices(PartFiles& files, int set, const VertexNeeds& needs, int variant) const {
        for (const WrittenVertices& packing : files.Packings) {
            if (packing.Set == set && packing.Needs == needs) return packing;
        }
        const VertexSidecars packed = PackVertices(ElementAt(Output.Model.VertexSets, set), files.Sources, needs,
                                                   Palette, Output.Context, At("parts", files.Index));
        const std::string stem = variant < 0 ? files.Stem : fmt::format("{}_variant{}", files.Stem, variant);
        WrittenVertices written{set, needs, packed.Stride, Output.AddFile(stem + "_verts", ".bin", packed.Vertices)};
        if (!packed.Morphs.empty()) written.Morphs = Output.AddFile(stem + "_morph", ".bin", packed.Morphs);
        return files.Packings.emplace_back(std::move(written));
    }

    PartState WriteState(PartFiles& files, int material, int set, int variant) const {
        const VertexData& vertices = ElementAt(Output.Model.VertexSets, set);
        const MaterialKeys& keys = Materials.Write(material, Palette != nullptr,
                                                   vertices.Find(VertexElementUsage::Normal) != nullptr, Group.Stem);
        if (keys.HasNormalMap && vertices.Find(VertexElementUsage::Tangent) == nullptr) {
            Output.Context.Warn("cnj-material-approximated", At("parts", files.Index),
                                "it has a normal map and no tangents, so those that CNJ requires were made up");
        }
        const WrittenVertices& written = WriteVertices(files, set, keys.Needs, variant);
        JsonOutput entry = JsonOutput::Object().Set("vertices", written.Vertices).Set("indices", files.Indices);
        entry.Set("vertexStride", written.Stride).SetUnlessEmpty("morphTargets", written.Morphs);
        const PrimitiveType type = Output.Model.Parts[files.Index].PrimitiveType;
        if (!IsTriangles(type)) entry.Set("primitiveTopology", GetTopologyName(type));
        for (const auto& [key, value] : keys.Keys) entry.Set(key, value);
        if (keys.Needs.Colors && vertices.Find(VertexElementUsage::Color) != nullptr)
            entry.Set("vertexColorEnabled", true);
        return {variant, std::move(entry), !written.Morphs.empty()};
    }

    const std::vector<PartState>& GetStates(std::size_t index) {
        if (const auto found = States.find(index); found != States.end()) return found->second;
        const ModelData& model = Output.Model;
        const PartData& part = model.Parts[index];
        SeparatePart separate = SeparateFromBuffers(model, part, Output.Context);
        PartFiles files{index, fmt::format("{}_mesh{}", Group.Stem, States.size()), std::move(separate.Sources)};
        files.Indices = Output.AddFile(files.Stem + "_idx", ".bin", separate.Indices);

        std::vector<PartState>& states = States[index];
        states.push_back(WriteState(files, part.Material, part.Vertices, -1));
        for (std::size_t variant = 0; variant < model.Variants.size(); ++variant) {
            const std::vector<VariantPart>& choices = model.Variants[variant].Parts;
            const auto choice = std::ranges::lower_bound(choices, static_cast<int>(index), {}, &VariantPart::Part);
            if (choice == choices.end() || choice->Part != static_cast<int>(index)) continue;
            const int set = choice->Vertices < 0 ? part.Vertices : choice->Vertices;
            states.push_back(WriteState(files, choice->Material, set, static_cast<int>(variant)));
        }
        return states;
    }

    void Place(const MeshData& mesh, int bone, const JsonOutput& weightTrack) {
        for (std::size_t part = mesh.FirstPart; part < std::size_t{mesh.FirstPart} + mesh.PartCount; ++part) {
            if (Output.Model.Parts[part].PrimitiveCount == 0) continue;
            const int owner = Entries.GetCount();
            for (const PartState& state : GetStates(part)) {
                JsonOutput entry = state.Entry;
                entry.Set("parentBone", bone);
                if (state.Variant >= 0) {
                    entry.Set("variantOf", owner).Set("materialVariant", state.Variant);
                } else if (mesh.PartCount > 1) {
                    entry.Set("partOfMesh", PlacementCount);
                }
                if (state.HasMorphs) {
                    entry.Set("morphWeights", JsonOutput::ArrayOf(mesh.MorphWeights));
                    entry.SetUnlessEmpty("morphWeightTrack", weightTrack);
                }
                // CNA finds a key by searching the text, so a name that spells one must come after it.
                entry.Set("name", mesh.Name);
                Output.Context.CheckCount(static_cast<std::size_t>(Entries.GetCount()) + 1, {});
                Output.Context.Spend(1, entry.GetText().size(), {});
                Entries.Add(entry);
            }
        }
        ++PlacementCount;
    }
};

}  // namespace

JsonOutput WriteMeshEntries(Export& output, const MeshGroup& group, const JointPalette* palette,
                            MaterialWriter& materials, const ClipWriter& clips, JsonLines& bones) {
    MeshEntryWriter writer{output, group, palette, materials};
    for (const int index : group.Meshes) {
        const MeshData& mesh = ElementAt(output.Model.Meshes, index);
        const int bone = palette != nullptr ? 0 : output.FirstBone + mesh.Bone;
        const JsonOutput weightTrack = clips.GetWeightTrack(index);
        if (mesh.Instances.empty()) {
            writer.Place(mesh, bone, weightTrack);
            continue;
        }
        output.Context.Inform("cnj-instances-placed", At("meshes", index),
                              "each of its {} GPU instances became a mesh on a bone of its own", mesh.Instances.size());
        for (std::size_t instance = 0; instance < mesh.Instances.size(); ++instance) {
            const std::string name = fmt::format("{}_instance{}", mesh.Name, instance);
            writer.Place(mesh, AddBoneEntry(output, bones, name, bone, mesh.Instances[instance].GetTransform()),
                         weightTrack);
        }
    }
    return writer.Entries.ToArray();
}

}  // namespace maquette::formats::cnj
