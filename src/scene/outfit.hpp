#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/prototype.hpp"
#include "scene/tag_set.hpp"

namespace maquette::detail {

/// All that an object has been given to look other than it was spawned.
struct Outfit {
    static constexpr std::uint32_t NoList = UINT32_MAX;

    explicit Outfit(const detail::Prototype& prototype) : Prototype(prototype), Variant(prototype.Variant) {}

    /// Null if the mesh has never had a tag.
    TagSet* FindMeshTags(std::size_t mesh);
    /// A drawn part under the variant and the effect, before tags and the technique.
    detail::Prototype::DrawKind GetPart(std::size_t part) const;
    /// The place of Technique among the effect's, or else of its current one.
    std::size_t FindTechnique(const EffectState& effect) const;
    /// Throws KeyNotFoundException, which lists the names, unless the effect of some part has the technique.
    void CheckTechnique(std::string_view name) const;

    const detail::Prototype& Prototype;
    TagSet Tags;
    std::map<std::size_t, TagSet> MeshTags;
    int Variant;
    std::shared_ptr<EffectState> Effect;  ///< A snapshot. Null for the model's.
    std::string Technique;
    /// By mesh, the lists of the KindTable that it holds. Empty, or NoList, where it has those that it was spawned
    /// with.
    std::vector<std::uint32_t> Lists;
};

}  // namespace maquette::detail
