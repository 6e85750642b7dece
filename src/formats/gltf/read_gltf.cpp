#include "formats/gltf/read_gltf.hpp"

#include <utility>

#include "formats/gltf/animations.hpp"
#include "formats/gltf/buffers.hpp"
#include "formats/gltf/cameras.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/draco.hpp"
#include "formats/gltf/lights.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/meshes.hpp"
#include "formats/gltf/nodes.hpp"
#include "formats/gltf/parse_document.hpp"
#include "formats/gltf/references.hpp"
#include "formats/gltf/skins.hpp"
#include "formats/gltf/textures.hpp"

namespace maquette::formats::gltf {

ModelData ReadGltf(LoadContext& context, const Bytes& file) {
    const Container container = OpenContainer(context, file);
    Document document = ParseDocument(context, container.Json);
    CheckReferences(context, document);
    UriReader uris(context);
    std::vector<Bytes> buffers = ReadBuffers(context, document, uris, container.Binary);
    DecodeDracoMeshes(context, document, buffers);
    Accessors accessors(context, document, std::move(buffers));

    ModelData model;
    model.Format = "gltf";
    const Reading reading{context, document, accessors, model};
    Hierarchy hierarchy(reading);
    ReadSkins(reading, hierarchy);
    ReadImages(reading, uris);
    const std::vector<UvSources> uvSources = ReadMaterials(reading);
    const Placements placements{ReadMeshes(reading, hierarchy, uvSources), ReadCameras(reading, hierarchy),
                                ReadLights(reading, hierarchy)};
    ReadAnimations(reading, hierarchy, placements);
    hierarchy.ReportLeftOut();
    return model;
}

}  // namespace maquette::formats::gltf
