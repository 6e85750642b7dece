#include "formats/cnj/write/joint_palette.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <set>

#include "formats/cnb/chunk_io.hpp"
#include "formats/cnj/binaries.hpp"
#include "formats/cnj/write/packed_geometry.hpp"

namespace maquette::formats::cnj {
namespace {

constexpr int NameableSlots = 256;

/// For each bone, whether it is a joint, is moved, or is below one that is either.
std::vector<bool> FindBonesNeedingSlots(const Export& output, const SkinData& skin) {
    std::vector<bool> needsSlot = output.IsMoved;
    for (const int joint : skin.Joints) needsSlot[static_cast<std::size_t>(joint)] = true;
    for (std::size_t bone = 0; bone < needsSlot.size(); ++bone) {
        const int parent = output.Model.Bones[bone].Parent;
        if (parent >= 0 && needsSlot[static_cast<std::size_t>(parent)]) needsSlot[bone] = true;
    }
    return needsSlot;
}

/// For each of the skin's joints, whether any vertex gives it weight.
std::vector<bool> FindWeightedJoints(const ModelData& model, const SkinData& skin, const std::vector<int>& meshes) {
    std::set<int> sets;
    for (const int index : meshes) {
        const MeshData& mesh = ElementAt(model.Meshes, index);
        for (std::size_t part = 0; part < mesh.PartCount; ++part)
            sets.insert(model.Parts[mesh.FirstPart + part].Vertices);
    }
    std::vector<bool> isWeighted(skin.Joints.size());
    for (const int set : sets) {
        const VertexData& vertices = ElementAt(model.VertexSets, set);
        const InfluenceReader reader(vertices);
        for (std::uint32_t vertex = 0; vertex < vertices.Count; ++vertex) {
            for (const JointInfluence& influence : reader.Read(vertex)) {
                if (influence.Weight != 0) isWeighted[influence.Joint] = true;
            }
        }
    }
    return isWeighted;
}

}  // namespace

JointPalette::JointPalette(Export& output, int skinIndex, const std::vector<int>& meshes) {
    const SkinData& skin = ElementAt(output.Model.Skins, skinIndex);
    const std::vector<bool> needsSlot = FindBonesNeedingSlots(output, skin);
    const std::vector<bool> isWeighted = FindWeightedJoints(output.Model, skin, meshes);
    std::vector<std::size_t> order(skin.Joints.size());
    std::iota(order.begin(), order.end(), 0);
    // The joints keep their order if they can. In a large skin, those that vertices name go first.
    if (std::ranges::count(needsSlot, true) > NameableSlots || order.size() > NameableSlots) {
        std::stable_partition(order.begin(), order.end(), [&](std::size_t joint) { return isWeighted[joint]; });
    }

    vertexIndices_.resize(order.size());
    std::size_t unnameable = 0;
    for (const std::size_t joint : order) {
        int slot = AddBone(output, skin.Joints[joint], needsSlot);
        if (ElementAt(slots_, slot).IsJoint) {  // A bone that is two joints has two inverse bind matrices.
            slots_.push_back({.Parent = slot});
            slot = static_cast<int>(slots_.size() - 1);
        }
        slots_[static_cast<std::size_t>(slot)].IsJoint = true;
        slots_[static_cast<std::size_t>(slot)].InverseBind = skin.InverseBindMatrices[joint];
        vertexIndices_[joint] = FindNameableSlot(slot);
        if (slot >= NameableSlots && isWeighted[joint]) ++unnameable;
    }
    const Place place = At("skins", skinIndex);
    if (slots_.size() > MostJointsOrTargets) {
        output.Context.Fail("limit-exceeded", place, "its skeleton has {} joints, and CNJ holds {}", slots_.size(),
                            MostJointsOrTargets);
    }
    if (unnameable > 0) {
        output.Context.Warn(
            "cnj-skin-approximated", place,
            "a CNJ vertex can name only the first {} joints, so the vertices of {} later ones follow an "
            "ancestor",
            NameableSlots, unnameable);
    }
}

int JointPalette::FindSlot(int bone) const {
    const auto found = slotsByBone_.find(bone);
    return found == slotsByBone_.end() ? -1 : found->second;
}

std::vector<int> JointPalette::ListBones(int firstBone) const {
    std::vector<int> bones(slots_.size(), -1);
    for (const auto& [bone, slot] : slotsByBone_) bones[static_cast<std::size_t>(slot)] = firstBone + bone;
    return bones;
}

Bytes JointPalette::Encode() const {
    cnb::ChunkWriter file;
    file.Write(static_cast<std::int32_t>(slots_.size()));
    for (const Slot& slot : slots_) file.Write(std::int32_t{slot.Parent});
    for (const auto block : {&Slot::Local, &Slot::InverseBind, &Slot::Prefix}) {
        for (const Slot& slot : slots_) file.Write(slot.*block);
    }
    return file.Take();
}

int JointPalette::AddBone(const Export& output, int bone, const std::vector<bool>& needsSlot) {
    std::vector<int> missing;
    for (int each = bone; each >= 0 && needsSlot[static_cast<std::size_t>(each)] && FindSlot(each) < 0;
         each = ElementAt(output.Model.Bones, each).Parent) {
        missing.push_back(each);
    }
    for (; !missing.empty(); missing.pop_back()) {
        const BoneData& data = ElementAt(output.Model.Bones, missing.back());
        Slot slot{.Parent = FindSlot(data.Parent), .Local = data.GetTransform()};
        if (slot.Parent < 0 && data.Parent >= 0) slot.Prefix = ElementAt(output.Absolutes, data.Parent);
        slotsByBone_[missing.back()] = static_cast<int>(slots_.size());
        slots_.push_back(slot);
    }
    return FindSlot(bone);
}

std::uint8_t JointPalette::FindNameableSlot(int slot) const {
    while (slot >= NameableSlots || (slot >= 0 && !ElementAt(slots_, slot).IsJoint))
        slot = ElementAt(slots_, slot).Parent;
    return static_cast<std::uint8_t>(std::max(slot, 0));
}

}  // namespace maquette::formats::cnj
