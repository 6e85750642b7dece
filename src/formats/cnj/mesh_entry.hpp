#pragma once

#include <string>

#include "formats/cnj/description.hpp"

namespace maquette::formats::json {
class JsonValue;
}  // namespace maquette::formats::json

namespace maquette::formats::cnj {

/// One of a CNJ model's `meshes`, or of a skinned model's `parts`, before its sidecars are read.
struct MeshEntry {
    std::string Name;
    std::string Vertices;
    std::string Indices;
    std::string MorphTargets;
    int Stride = 16;
    int ParentBone = 0;
    int PartOfMesh = -1;
    int VariantOf = -1;
    int MaterialVariant = -1;
    PartDescription Part;
};

void ParseMeshEntry(json::JsonValue& json, MeshEntry& entry);

/// The stride of every part of a skinned model.
inline constexpr int SkinnedModelStride = 52;

void ParseSkinnedPart(json::JsonValue& json, MeshEntry& entry);

}  // namespace maquette::formats::cnj
