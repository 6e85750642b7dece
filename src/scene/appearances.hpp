#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "graphics/instance_record.hpp"
#include "maquette/content/content_manager.hpp"
#include "model/prototype.hpp"

namespace maquette::detail {

/// How one mesh of one object is drawn.
struct MeshLook {
    std::uint32_t Parts = 0;  ///< For Appearances::GetKinds.
    backend::PackedTint Tint = backend::NoTint;
};

/// What a scene's objects are drawn with, under their tags, variants and effects. It numbers the kinds of part, so that
/// parts which are drawn alike have one number. An object that is as it was spawned has no memory here.
class Appearances {
public:
    /// An object, whose looks a call keeps up to date.
    struct Subject {
        std::uint32_t Slot;
        const detail::Prototype& Prototype;
        std::span<MeshLook> Meshes;
    };

    /// `content` loads the textures that tags name.
    explicit Appearances(std::optional<ContentManager> content);

    void Add(const Subject& object);
    void Remove(const Subject& object);

    /// Call it before a frame reads what follows. It costs nothing unless a kind has come, gone or changed.
    void Settle();
    /// Of a mesh's drawn parts, in their order.
    std::span<const std::uint32_t> GetKinds(std::uint32_t parts) const { return lists_[parts]; }
    /// Its stage, and whether it casts shadows, are as of Settle.
    const Prototype::DrawKind& GetKind(std::uint32_t kind) const { return kinds_[kind]; }
    /// Its place among all kinds when they are sorted by pipeline, then material, then geometry.
    std::uint32_t GetRank(std::uint32_t kind) const { return ranks_[kind]; }
    /// Kinds and ranks are below this.
    std::uint32_t GetKindCount() const { return static_cast<std::uint32_t>(kinds_.size()); }

private:
    struct Species {
        std::size_t Objects = 0;
        std::vector<std::uint32_t> Kinds;
        std::vector<std::uint32_t> Lists;  ///< By mesh.
    };

    std::optional<ContentManager> content_;
    std::unordered_map<const detail::Prototype*, Species> species_;
    std::vector<Prototype::DrawKind> kinds_;
    std::vector<std::uint32_t> freeKinds_;
    std::vector<std::vector<std::uint32_t>> lists_;
    std::vector<std::uint32_t> freeLists_;
    std::vector<std::uint32_t> ranks_;
    bool isRanked_ = true;
};

}  // namespace maquette::detail
