#pragma once

#include <cstdint>
#include <optional>
#include <span>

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
    std::span<const std::uint32_t> GetKinds(std::uint32_t parts) const;
    /// Its stage, and whether it casts shadows, are as of Settle.
    const Prototype::DrawKind& GetKind(std::uint32_t kind) const;
    /// Its place among all kinds when they are sorted by pipeline, then material, then geometry.
    std::uint32_t GetRank(std::uint32_t kind) const;
    /// Kinds and ranks are below this.
    std::uint32_t GetKindCount() const;
};

}  // namespace maquette::detail
