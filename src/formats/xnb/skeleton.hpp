#pragma once

#include <optional>
#include <vector>

#include "formats/load_context.hpp"
#include "formats/xnb/animations.hpp"

namespace maquette::formats::xnb {

struct PlacedJoint {
    int Bone = 0;
    /// For a root joint below bones that move it: their inverse, by which each of its transforms is multiplied.
    std::optional<Matrix> Correction;
};

/// Gives each joint a bone whose absolute transform is the joint's in the Skinned Model sample's player, which starts
/// from the bind pose and knows no bones but its joints. They are the model's own bones if any fit, and else new ones.
/// The lists of `animations` must have one length, with parents first.
std::vector<PlacedJoint> PlaceJoints(LoadContext& context, const StoredAnimations& animations, ModelData& model);

}  // namespace maquette::formats::xnb
