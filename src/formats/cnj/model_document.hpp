#pragma once

#include <string>
#include <vector>

#include "formats/cnj/mesh_entry.hpp"

namespace maquette::formats::cnj {

struct ClipEntry {
    std::string Name;
    std::string Clip;
};

/// The JSON of a CNJ model or a skinned model. Values have the right types, but references are not yet checked.
struct ModelDocument {
    std::vector<MeshEntry> Entries;
    std::string Skeleton;
    std::vector<int> SkeletonBones;
    std::vector<ClipEntry> Clips;
    TagValue ImportReport;
    ModelDescription Model;  ///< What needs no sidecar. It may have no bones.
};

ModelDocument ParseCnjModel(LoadContext& context, const Bytes& file);

ModelDocument ParseSkinnedModel(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::cnj
