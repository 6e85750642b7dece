#include "scene/species_table.hpp"

#include <algorithm>
#include <utility>

namespace maquette::detail {
namespace {

void DescribeRestMeshes(Species& species) {
    const ModelPose& pose = *species.RestPose;
    species.RestMeshes.clear();
    species.RestMeshes.reserve(pose.MeshBounds.size());
    for (const Blueprint::Mesh& mesh : species.Blueprint->GetMeshes()) {
        const BoundingBox& box = pose.MeshBounds[species.RestMeshes.size()];
        const Vector3 center = (box.Min + box.Max) * 0.5F;
        const AffineMatrix& bone = IsEmpty(box) ? AffineMatrix::Identity : pose.Bones[mesh.Bone];
        const bool isRigid = !IsEmpty(box) && mesh.Skin < 0 && mesh.MorphWeightCount == 0 && !mesh.Instances;
        species.RestMeshes.push_back({SpreadBox(box), Wide{center.X, center.Y, center.Z, 1}, WideAffine::Load(bone),
                                      IsEmpty(box), bone == AffineMatrix::Identity, isRigid});
    }
}

void FollowMeshes(Species& species) {
    const std::vector<Blueprint::Mesh>& meshes = species.Blueprint->GetMeshes();
    species.KindsBoxes.resize(meshes.size());
    std::ranges::transform(meshes, species.KindsBoxes.begin(), &Blueprint::Mesh::KindsBox);
    species.Blueprint->Complete(*species.ChangingPose);
}

}  // namespace

std::uint32_t SpeciesTable::Join(const std::shared_ptr<const Prototype>& prototype, std::uint32_t slot) {
    const auto known = indices_.find(prototype.get());
    const std::uint32_t index = known != indices_.end() ? known->second : Found(prototype);
    Species& species = entries_[index];
    if (species.ChangingPose) species.Members.insert(slot);
    ++species.Population;
    return index;
}

void SpeciesTable::Leave(std::uint32_t index, std::uint32_t slot) {
    Species& species = entries_[index];
    species.Members.erase(slot);
    if (--species.Population > 0) return;
    indices_.erase(species.Prototype.get());
    changing_.erase(index);
    species = {};
    free_.push_back(index);
}

bool SpeciesTable::UpdateMeshes(std::uint32_t index, double time) {
    // A mesh's own code may query the scene, which comes back here.
    if (std::exchange(isUpdating_, true)) return false;
    try {
        entries_[index].Blueprint->UpdateMeshes(time);
    } catch (...) {
        isUpdating_ = false;
        throw;
    }
    isUpdating_ = false;

    Species& species = entries_[index];
    const std::vector<Blueprint::Mesh>& meshes = species.Blueprint->GetMeshes();
    if (std::ranges::equal(species.KindsBoxes, meshes, {}, {}, &Blueprint::Mesh::KindsBox)) return false;
    FollowMeshes(species);
    DescribeRestMeshes(species);
    return true;
}

void SpeciesTable::CheckNotUpdating() const {
    if (isUpdating_) throw InvalidOperationException("Objects cannot be spawned or removed while a mesh updates.");
}

std::uint32_t SpeciesTable::Found(const std::shared_ptr<const Prototype>& prototype) {
    if (free_.empty()) {
        entries_.emplace_back();
        free_.push_back(static_cast<std::uint32_t>(entries_.size() - 1));
    }
    const std::uint32_t index = free_.back();
    const Blueprint& blueprint = *prototype->Blueprint;
    Species species{prototype, &blueprint, &blueprint.GetRestPose()};
    if (blueprint.HasChangingMeshes()) {
        species.ChangingPose = std::make_unique<ModelPose>(blueprint.GetRestPose());
        species.RestPose = species.ChangingPose.get();
        FollowMeshes(species);
        changing_.insert(index);
    }
    DescribeRestMeshes(species);
    indices_.emplace(prototype.get(), index);
    entries_[index] = std::move(species);
    free_.pop_back();
    return index;
}

}  // namespace maquette::detail
