#include "formats/gltf/write/write_glb.hpp"

#include <string>
#include <utility>
#include <vector>

#include "formats/gltf/write/animations.hpp"
#include "formats/gltf/write/cameras_and_lights.hpp"
#include "formats/gltf/write/meshes.hpp"
#include "formats/gltf/write/skins.hpp"
#include "maquette/core/file_source.hpp"

namespace maquette::formats::gltf {
namespace write {
namespace {

JsonOutput WriteRootExtensions(Writing& writing, NodeTree& nodes) {
    JsonOutput extensions = JsonOutput::Object();
    if (!writing.Model.Lights.empty()) {
        extensions.Set(writing.Use("KHR_lights_punctual"), ObjectWith("lights", WriteLights(writing, nodes)));
    }
    if (!writing.Model.Variants.empty()) {
        JsonOutput variants = JsonOutput::Array();
        for (const VariantData& variant : writing.Model.Variants) variants.Add(ObjectWith("name", variant.Name));
        extensions.Set(writing.Use("KHR_materials_variants"), ObjectWith("variants", variants));
    }
    return extensions;
}

Bytes WriteFile(LoadContext& context, const ModelData& model) {
    Writing writing(context, model);
    JsonOutput document = ObjectWith("asset", ObjectWith("version", "2.0").Set("generator", "Maquette"));
    NodeTree nodes(writing);
    MaterialWriter materials(writing);
    const std::vector<int> skins = WriteSkins(writing, nodes, document);
    const std::vector<int> meshNodes = WriteMeshes(writing, nodes, materials, skins, document);
    document.SetUnlessEmpty("cameras", WriteCameras(writing, nodes));
    document.SetUnlessEmpty("extensions", WriteRootExtensions(writing, nodes));
    document.SetUnlessEmpty("animations", WriteAnimations(writing, nodes, materials, meshNodes));
    materials.AddTo(document);
    nodes.AddTo(document);
    return writing.Pack(std::move(document));
}

}  // namespace
}  // namespace write

EncodedModel WriteGlb(const ModelData& model, std::string_view name, const SaveOptions& options) {
    const MemorySource noFiles;
    const LoadOptions limits{.Limits = options.Limits};
    LoadContext context(noFiles, std::string(name), limits);
    const Bytes file = write::WriteFile(context, model);
    return {{{std::string(name), file}}, context.TakeReport()};
}

}  // namespace maquette::formats::gltf
