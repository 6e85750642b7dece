#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "maquette/animation/animator.hpp"
#include "maquette/core/executor.hpp"
#include "model/prototype.hpp"

namespace maquette::detail {

/// A scene's objects, as arrays indexed by slot. An object that has never played a clip has no memory of its own
/// beyond its row of those arrays, and shares its model's rest pose.
class ObjectStore {
public:
    /// A prototype that objects were spawned from.
    struct Species {
        std::shared_ptr<const detail::Prototype> Prototype;  ///< Null while the entry is free.
        std::uint32_t Population = 0;
    };

    /// Throws ArgumentException unless the matrix is finite and affine.
    static AffineMatrix CheckWorld(const Matrix& world);

    std::uint32_t Add(const std::shared_ptr<const Prototype>& prototype, const AffineMatrix& world);
    void Remove(std::uint32_t slot);
    std::size_t GetCount() const { return rows_.size() - freeSlots_.size(); }
    bool IsLive(std::uint32_t slot) const { return rows_[slot].Species != None; }
    /// Changes when the slot's object is removed.
    std::uint32_t GetGeneration(std::uint32_t slot) const { return rows_[slot].Generation; }

    const AffineMatrix& GetWorld(std::uint32_t slot) const { return worlds_[slot]; }
    void SetWorld(std::uint32_t slot, const AffineMatrix& world);

    /// Null if the object has never played a clip.
    const Animator* FindAnimator(std::uint32_t slot) const;
    /// For changing what the object plays. It is posed again before its pose is next read.
    Animator& ChangeAnimator(std::uint32_t slot);
    /// Advances all clips, and poses each object that this or an earlier change affects.
    void Advance(float seconds, const Executor& executor);
    /// Poses the objects that were changed since the last Advance.
    void Refresh(const Executor& executor);
    void Refresh(std::uint32_t slot);

    // These are as of the last Advance or Refresh.

    const ModelPose& GetPose(std::uint32_t slot) const;
    /// In the world, by slot. A free slot's is empty.
    std::span<const BoundingBox> GetBounds() const { return bounds_; }

    std::uint32_t GetSpeciesIndex(std::uint32_t slot) const { return rows_[slot].Species; }
    std::span<const Species> GetSpecies() const { return species_; }
    const Prototype& GetPrototype(std::uint32_t slot) const { return *species_[rows_[slot].Species].Prototype; }

private:
    static constexpr std::uint32_t None = UINT32_MAX;

    struct Row {
        std::uint32_t Generation = 0;
        std::uint32_t Species = None;
        std::uint32_t Animated = None;
    };
    struct Animated {
        maquette::Animator Animator;
        ModelPose Pose;
        std::uint32_t Slot = 0;
        bool Stale = false;
    };

    std::uint32_t Join(const std::shared_ptr<const Prototype>& prototype);
    void Pose(Animated& animated);
    void Refit(std::uint32_t slot);

    std::vector<Row> rows_;
    std::vector<AffineMatrix> worlds_;
    std::vector<BoundingBox> bounds_;
    std::vector<std::uint32_t> freeSlots_;
    std::vector<Animated> animated_;
    bool anyStale_ = false;

    std::vector<Species> species_;
    std::vector<std::uint32_t> freeSpecies_;
    std::unordered_map<const Prototype*, std::uint32_t> speciesIndices_;
};

}  // namespace maquette::detail
