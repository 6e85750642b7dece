#include "formats/cnj/write/report_key.hpp"

#include <cstddef>
#include <string_view>

#include "asset/scene_counts.hpp"

namespace maquette::formats::cnj {
namespace {

/// CNA sorts its entries into kinds, which a code's wording stands in for.
const char* GuessDiagnosticKind(const Diagnostic& entry) {
    const auto says = [&](std::string_view word) { return entry.Code.find(word) != std::string::npos; };
    if (says("dropped") || says("left-out") || says("ignored")) return "DroppedData";
    if (says("generated") || says("computed")) return "GeneratedData";
    if (entry.Severity == Severity::Info) return "Information";
    if (says("approximated")) return "Approximation";
    return says("unsupported") || says("undrawn") ? "UnsupportedFeature" : "InvalidSourceData";
}

}  // namespace

JsonOutput WriteImportReport(const ModelData& model, const MeshGroup& group, int lightCount, const Report& saved,
                             bool acceptsWarnings) {
    JsonLines diagnostics;
    for (const Report* report : {&model.Report, &saved}) {
        for (const Diagnostic& entry : *report) {
            JsonOutput item = JsonOutput::Object().Set("code", entry.Code);
            item.Set("severity", entry.Severity == Severity::Warning && !acceptsWarnings ? "Warning" : "Information");
            item.Set("kind", GuessDiagnosticKind(entry)).Set("count", 1);
            diagnostics.Add(item.Set("subject", entry.Subject).Set("message", entry.Message));
        }
    }
    ModelData part{.Bones = model.Bones, .Parts = model.Parts};
    for (const int mesh : group.Meshes) part.Meshes.push_back(ElementAt(model.Meshes, mesh));
    const SceneCounts counts = CountScene(part);
    std::size_t primitives = 0;
    for (const MeshData& mesh : part.Meshes) primitives += mesh.PartCount;

    JsonOutput report = JsonOutput::Object().Set("nodeCount", counts.Nodes).Set("maxNodeDepth", counts.MaxNodeDepth);
    report.Set("meshInstanceCount", counts.MeshPlacements).Set("distinctMeshCount", counts.DistinctMeshes);
    report.Set("sharedMeshCount", counts.SharedMeshes).Set("primitiveCount", primitives);
    report.Set("cameraNodeCount", model.Cameras.size()).Set("lightNodeCount", model.Lights.size());
    report.Set("importedLightCount", lightCount).Set("skinCount", group.Skin < 0 ? 0 : 1);
    report.Set("animationCount", model.Clips.size()).Set("clipCount", model.Clips.size());
    return report.Set("diagnostics", diagnostics.ToArray());
}

}  // namespace maquette::formats::cnj
