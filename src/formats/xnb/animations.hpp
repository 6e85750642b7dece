#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "maquette/asset/tag_value.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette::formats::xnb {

class ObjectReader;

struct StoredKey {
    std::int32_t Joint = 0;
    std::int64_t Ticks = 0;
    Matrix Transform;
};

struct StoredClip {
    std::string Name;
    std::int64_t Ticks = 0;
    std::vector<StoredKey> Keys;  ///< Of all the joints.
};

/// A skeleton and its clips, unchecked. Its joints are numbered apart from the model's bones.
struct StoredAnimations {
    std::vector<StoredClip> Clips;
    std::vector<Matrix> BindPose;
    std::vector<Matrix> InverseBindPose;
    std::vector<std::int32_t> Parents;
    std::vector<std::string> Names;  ///< Empty if the file has none.
};

// Each keeps what it reads in the reader's Contents.

/// The SkinningData of Microsoft's Skinned Model sample, by reflection or by the sample's earlier readers. Returns
/// null, or a list of the collections that a game has added to the class.
TagValue ReadSkinningData(ObjectReader& reader);

/// The Animations of the Aether.Extras library. Returns null.
TagValue ReadAetherAnimations(ObjectReader& reader);

}  // namespace maquette::formats::xnb
