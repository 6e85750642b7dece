#pragma once

#include <cstdint>
#include <vector>

#include "formats/xnb/buffers.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::xnb {

class ObjectReader;

/// Buffers and effects are numbered as the file's shared resources are: from 1, with 0 for none.
struct StoredPart {
    PartData Window;  ///< Its ranges and tags.
    std::uint32_t VertexBuffer = 0;
    std::uint32_t IndexBuffer = 0;
    std::uint32_t Effect = 0;
    // In XNA 3 only.
    std::uint32_t StreamOffset = 0;
    std::uint32_t Declaration = 0;  ///< An index into StoredModel::Declarations.
};

struct StoredMesh {
    MeshData Mesh;  ///< All but its parts.
    std::vector<StoredPart> Parts;
    // In XNA 3 only, where each mesh has its own buffers.
    TagValue VertexBuffer;
    TagValue IndexBuffer;
};

/// A Model as the file has it, before its shared resources are known. Its references to bones are in range.
struct StoredModel {
    std::vector<BoneData> Bones;  ///< In any order, and perhaps in a cycle.
    std::vector<StoredDeclaration> Declarations;
    std::vector<StoredMesh> Meshes;
    int Root = -1;
};

/// Keeps the model in the reader's Contents, and returns its tag.
TagValue ReadStoredModel(ObjectReader& reader);

/// Gives a bone this exact transform, and its nearest decomposition.
void SetBoneTransform(BoneData& bone, const Matrix& transform);

}  // namespace maquette::formats::xnb
