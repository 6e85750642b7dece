#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graphics/instance_record.hpp"
#include "maquette/content/content_manager.hpp"
#include "model/prototype.hpp"
#include "scene/effect_versions.hpp"
#include "scene/kind_table.hpp"

namespace maquette::detail {

struct CheckedTags;
struct Outfit;

/// How one mesh of one object is drawn.
struct MeshLook {
    std::uint32_t Parts = 0;  ///< For Appearances::GetKinds.
    backend::PackedTint Tint = backend::NoTint;
};

/// What a scene's objects are drawn with, under their tags, variants and effects. It numbers the kinds of part, so that
/// parts which are drawn alike have one number. An object that is as it was spawned has no memory here.
class Appearances {
public:
    /// An object, whose looks a call keeps up to date. Its prototype must last from Add until after Remove.
    struct Subject {
        std::uint32_t Slot;
        const detail::Prototype& Prototype;
        std::span<MeshLook> Meshes;
    };
    /// One of an object's meshes, or with no index the object itself.
    using Mesh = std::optional<std::size_t>;

    /// `content` loads the textures that tags name.
    explicit Appearances(std::optional<ContentManager> content);
    ~Appearances();

    void Add(const Subject& object);
    void Remove(const Subject& object);

    // These do what Object's and ObjectMesh's do, and throw as they do.

    TagValue GetTag(const Subject& object, Mesh mesh, std::string_view name) const;
    std::vector<Tag> GetTags(const Subject& object, Mesh mesh) const;
    void SetTag(const Subject& object, Mesh mesh, std::string_view name, const TagValue& value);
    bool RemoveTag(const Subject& object, Mesh mesh, std::string_view name);
    int GetVariant(const Subject& object) const;
    void SetVariant(const Subject& object, int variant);
    /// Of the scene's device, or null.
    void SetEffect(const Subject& object, const EffectState* effect);
    std::string GetTechnique(const Subject& object) const;
    void SetTechnique(const Subject& object, std::string_view name);

    /// Call it before a frame reads what follows. It costs nothing unless a kind has come, gone or changed.
    void Settle();
    /// Of a mesh's drawn parts, in their order.
    std::span<const std::uint32_t> GetKinds(std::uint32_t parts) const { return kinds_.GetList(parts); }
    /// Every MeshLook::Parts is below this.
    std::size_t GetPartsCount() const { return kinds_.GetListCount(); }
    /// Its stage, and whether it casts shadows, are as of Settle.
    const Prototype::DrawKind& GetKind(std::uint32_t kind) const { return kinds_.GetKind(kind); }
    /// Its place among all kinds when they are sorted by pipeline, then material, then geometry.
    std::uint32_t GetRank(std::uint32_t kind) const { return kinds_.GetRank(kind); }
    /// Kinds and ranks are below this.
    std::uint32_t GetKindCount() const { return kinds_.GetKindCount(); }

private:
    /// What the objects of one prototype have as they are spawned.
    struct Species {
        std::size_t Objects = 0;
        std::vector<std::uint32_t> Lists;  ///< By mesh.
    };

    Outfit* FindOutfit(const Subject& object) const;
    Outfit& GetOutfit(const Subject& object);
    /// Gives the mesh, or all of them, the kinds that the outfit now calls for. If it throws, they keep those they had.
    void Dress(const Subject& object, Mesh mesh, const CheckedTags& checked);
    std::vector<Prototype::DrawKind> MakeKinds(Outfit& outfit, std::size_t mesh, const CheckedTags& checked);
    /// Changes a member of the outfit, unless Dress then throws.
    template <class Value>
    void Change(const Subject& object, Value& member, Value value, const CheckedTags& checked);

    std::optional<ContentManager> content_;
    EffectVersions versions_;
    KindTable kinds_;
    std::unordered_map<const detail::Prototype*, Species> species_;
    std::vector<std::unique_ptr<Outfit>> outfits_;  // By slot, up to the last that has had one.
};

}  // namespace maquette::detail
