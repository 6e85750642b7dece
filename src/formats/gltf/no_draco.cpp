// Takes the Draco decoder's place in a build without it.

#include <algorithm>
#include <string_view>

#include "formats/gltf/draco.hpp"

namespace maquette::formats::gltf {
namespace {

constexpr std::string_view DracoExtension = "KHR_draco_mesh_compression";

/// Whether a compressed primitive's own accessors hold data, as they must if the extension is optional.
bool HasUncompressedCopy(const Document& document, const Primitive& primitive) {
    const auto isStored = [&](int accessor) {
        return accessor == None || Get(document.Accessors, accessor).BufferView != None;
    };
    return isStored(primitive.Indices) &&
           std::ranges::all_of(primitive.Attributes.Of(document.Attributes), [&](const Attribute& attribute) {
               return attribute.Semantic != Semantic::Position || isStored(attribute.Accessor);
           });
}

}  // namespace

void DecodeDracoMeshes(LoadContext& context, Document& document, std::vector<Bytes>& /*buffers*/) {
    if (document.DracoMeshes.empty()) return;
    const bool canDoWithout = std::ranges::count(document.Header.ExtensionsRequired, DracoExtension) == 0 &&
                              std::ranges::all_of(document.Primitives, [&](const Primitive& primitive) {
                                  return primitive.Draco == None || HasUncompressedCopy(document, primitive);
                              });
    if (!canDoWithout) {
        context.Fail("extension-required", {"meshes"},
                     "the file needs {}, and Maquette was built without Draco; configure it with "
                     "-DMAQUETTE_WITH_DRACO=ON",
                     DracoExtension);
    }
    context.Warn("extension-unsupported", {"meshes"},
                 "Maquette was built without Draco, so the uncompressed copy of the {} data is used", DracoExtension);
}

}  // namespace maquette::formats::gltf
