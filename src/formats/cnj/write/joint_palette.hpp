#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "formats/cnj/write/export.hpp"

namespace maquette::formats::cnj {

/// A skin as the skeleton of a CNJ model, which is a hierarchy of its own with parents first.
///
/// Beside the skin's joints it has the bones between them, and those above them from the highest that a clip moves.
/// The still bones above those are a root's prefix. So it poses exactly as the model's own bones do.
class JointPalette {
public:
    /// `meshes` are those that use the skin.
    JointPalette(Export& output, int skin, const std::vector<int>& meshes);

    /// The index that a vertex stores for one of the skin's joints.
    std::uint8_t GetVertexIndex(std::size_t joint) const { return vertexIndices_[joint]; }
    /// The index of a bone's track, or -1 if the skeleton lacks the bone.
    int FindSlot(int bone) const;
    /// For each slot its bone, as a document that lists the model's from `firstBone` numbers them, or -1.
    std::vector<int> ListBones(int firstBone) const;
    /// The skeleton sidecar.
    Bytes Encode() const;

private:
    struct Slot {
        int Parent = -1;
        Matrix Local = Matrix::Identity;
        Matrix InverseBind = Matrix::Identity;
        Matrix Prefix = Matrix::Identity;
        bool IsJoint = false;
    };

    /// Adds a bone after the ancestors that it needs.
    int AddBone(const Export& output, int bone, const std::vector<bool>& needsSlot);
    /// The slot itself if a byte can name it, else the nearest joint above it that one can.
    std::uint8_t FindNameableSlot(int slot) const;

    std::vector<Slot> slots_;
    std::map<int, int> slotsByBone_;
    std::vector<std::uint8_t> vertexIndices_;
};

}  // namespace maquette::formats::cnj
