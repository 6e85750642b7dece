#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "model/prototype.hpp"
#include "scene/wide_transform.hpp"

namespace maquette::detail {

/// What all the objects that were spawned from one prototype share.
struct Species {
    /// A mesh at rest, in model space, as the loops over many objects read it.
    struct RestMesh {
        SpreadBox Box;
        Wide Center;  ///< With 1 in its last lane.
        WideAffine Bone;
        bool IsEmpty;
        bool IsAtOrigin;  ///< Its bone's transform is the identity.
        bool IsRigid;     ///< It is not empty, skinned, morphed or instanced.
    };

    std::shared_ptr<const detail::Prototype> Prototype;  ///< Null while the entry is free.
    const detail::Blueprint* Blueprint = nullptr;
    const ModelPose* RestPose = nullptr;
    std::vector<RestMesh> RestMeshes;
    std::uint32_t Population = 0;

    // Only where meshes change, which the blueprint's own rest pose does not follow.
    std::unique_ptr<ModelPose> ChangingPose;
    std::vector<BoundingBox> KindsBoxes;  ///< The meshes', as of that pose.
    std::set<std::uint32_t> Members;
};

class SpeciesTable {
public:
    /// Returns the index of the species that the object in `slot` is now counted in.
    std::uint32_t Join(const std::shared_ptr<const Prototype>& prototype, std::uint32_t slot);
    void Leave(std::uint32_t index, std::uint32_t slot);

    const Species& operator[](std::uint32_t index) const { return entries_[index]; }
    /// Indices are below this.
    std::size_t size() const { return entries_.size(); }

    /// The indices of those whose meshes change.
    const std::set<std::uint32_t>& GetChanging() const { return changing_; }
    /// Brings one of those to `time`, and returns whether its meshes' bounds have changed.
    bool UpdateMeshes(std::uint32_t index, double time);
    /// Throws InvalidOperationException while a mesh's own code is running, whose species might go from under it.
    void CheckNotUpdating() const;

private:
    std::uint32_t Found(const std::shared_ptr<const Prototype>& prototype);

    std::vector<Species> entries_;
    std::vector<std::uint32_t> free_;
    std::unordered_map<const Prototype*, std::uint32_t> indices_;
    std::set<std::uint32_t> changing_;
    bool isUpdating_ = false;
};

}  // namespace maquette::detail
