#include "formats/cnj/write/write_cnj.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "formats/cnj/import_report.hpp"
#include "formats/cnj/vocabulary.hpp"
#include "formats/cnj/write/mesh_entries.hpp"
#include "formats/cnj/write/report_key.hpp"
#include "formats/cnj/write/scene_keys.hpp"
#include "maquette/core/file_source.hpp"

namespace maquette::formats::cnj {
namespace {

/// One for each skin in use, and then one for the other meshes. There is always at least one.
std::vector<MeshGroup> GroupMeshesBySkin(Export& output) {
    const ModelData& model = output.Model;
    std::vector<MeshGroup> groups(model.Skins.size() + 1);
    for (std::size_t index = 0; index < model.Meshes.size(); ++index) {
        const MeshData& mesh = model.Meshes[index];
        const auto isEmpty = [](const PartData& part) { return part.PrimitiveCount == 0; };
        const auto empty =
            std::ranges::count_if(std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount), isEmpty);
        if (empty > 0 || mesh.PartCount == 0) {
            output.Context.Inform("cnj-empty-dropped", At("meshes", index), "what draws nothing was left out of {}",
                                  Quote(mesh.Name));
        }
        if (std::cmp_equal(empty, mesh.PartCount)) continue;
        MeshGroup& group = mesh.Skin < 0 ? groups.back() : groups[static_cast<std::size_t>(mesh.Skin)];
        group.Skin = mesh.Skin;
        group.Meshes.push_back(static_cast<int>(index));
    }
    for (std::size_t skin = 0; skin < model.Skins.size(); ++skin) {
        if (!groups[skin].Meshes.empty()) continue;
        output.Context.Inform("cnj-empty-dropped", At("skins", skin), "no mesh uses it, so it was left out");
    }
    std::erase_if(groups, [](const MeshGroup& group) { return group.Meshes.empty(); });
    if (groups.empty()) groups.emplace_back();
    return groups;
}

void NameGroups(Export& output, std::vector<MeshGroup>& groups) {
    if (groups.size() == 1) {
        groups[0].Stem = output.Stem;
        return;
    }
    // The last goes first, so that a skin named "static" yields.
    if (groups.back().Skin < 0) groups.back().Stem = output.Names.Claim(output.Stem + "_static", ".cnj");
    for (MeshGroup& group : groups) {
        if (group.Skin < 0) continue;
        const std::string& name = ElementAt(output.Model.Skins, group.Skin).Name;
        const std::string suffix = name.empty() ? fmt::format("skin{}", group.Skin) : MakeNameSafe(name);
        group.Stem = output.Names.Claim(output.Stem + "_" + suffix, ".cnj");
    }
    output.Context.Inform("cnj-model-split", {},
                          "a CNJ model has at most one skin, so this one became {}, each with a suffix", groups.size());
}

/// Every key that is the group's own. Its sidecars, textures and clips are added to the output.
JsonOutput WriteGroup(Export& output, const MeshGroup& group, MaterialWriter& materials, ClipWriter& clips) {
    JsonOutput document = StartDocument(2, "Model");
    std::optional<JointPalette> skeleton;
    if (group.Skin >= 0) {
        skeleton.emplace(output, group.Skin, group.Meshes);
        document.Set("skeleton", output.AddFile(group.Stem, ".skeleton.bin", skeleton->Encode()));
        document.Set(SkeletonBonesKey, JsonOutput::ArrayOf(skeleton->ListBones(output.FirstBone)));
    }
    const JointPalette* palette = skeleton ? &*skeleton : nullptr;
    JsonLines bones = ListBones(output);
    document.Set("meshes", WriteMeshEntries(output, group, palette, materials, clips, bones));
    document.SetUnlessEmpty("animations", clips.WriteDocuments(group.Stem, palette));
    return document.Set("bones", bones.ToArray());
}

}  // namespace

EncodedModel WriteCnj(const ModelData& model, std::string_view name, const SaveOptions& options) {
    const MemorySource noFiles;
    const LoadOptions limits{.Limits = options.Limits};
    LoadContext context(noFiles, std::string(name), limits);
    Export output(model, context);
    std::vector<MeshGroup> groups = GroupMeshesBySkin(output);
    NameGroups(output, groups);

    MaterialWriter materials(output);
    ClipWriter clips(output);
    std::vector<JsonOutput> documents;
    documents.reserve(groups.size());
    for (const MeshGroup& group : groups) documents.push_back(WriteGroup(output, group, materials, clips));
    clips.ReportLosses();
    const JsonLines lights = ListLights(output);
    const JsonOutput cameras = ListCameras(output);
    JsonOutput variants = JsonOutput::Array();
    for (const VariantData& variant : model.Variants) variants.Add(variant.Name);
    ReportSceneLosses(output);

    EncodedModel encoded{std::move(output.Files), context.TakeReport(), groups.size()};
    for (std::size_t index = 0; index < groups.size(); ++index) {
        JsonOutput document = std::move(documents[index]);
        const std::size_t spent = document.GetText().size();
        document.SetUnlessEmpty("lights", lights.ToArray()).SetUnlessEmpty("cameras", cameras);
        document.SetUnlessEmpty("materialVariantNames", variants);
        document.Set(ImportReportKey, WriteImportReport(model, groups[index], lights.GetCount(), encoded.Report,
                                                        options.AcceptWarnings));
        context.Spend(1, document.GetText().size() - spent, {});
        const std::string file = groups.size() == 1 ? std::string(name) : output.Folder + groups[index].Stem + ".cnj";
        encoded.Files.push_back({file, FinishDocument(document)});
    }
    return encoded;
}

}  // namespace maquette::formats::cnj
