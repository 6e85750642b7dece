#include "scene/appearances.hpp"

#include <algorithm>
#include <numeric>

namespace maquette::detail {
namespace {

template <class Item>
std::uint32_t PutInFreePlace(std::vector<Item>& items, std::vector<std::uint32_t>& free, Item item) {
    if (free.empty()) {
        items.push_back(std::move(item));
        return static_cast<std::uint32_t>(items.size() - 1);
    }
    const std::uint32_t place = free.back();
    free.pop_back();
    items[place] = std::move(item);
    return place;
}

}  // namespace

Appearances::Appearances(std::optional<ContentManager> content) : content_(std::move(content)) {}

void Appearances::Add(const Subject& object) {
    const Prototype& prototype = object.Prototype;
    Species& species = species_[&prototype];
    if (species.Objects++ == 0) {
        for (const auto& kind : prototype.Kinds) species.Kinds.push_back(PutInFreePlace(kinds_, freeKinds_, kind));
        for (std::size_t mesh = 0; mesh + 1 < prototype.MeshStarts.size(); ++mesh) {
            std::vector<std::uint32_t> list;
            for (std::uint32_t part = prototype.MeshStarts[mesh]; part < prototype.MeshStarts[mesh + 1]; ++part) {
                list.push_back(species.Kinds[prototype.PartKinds[part]]);
            }
            species.Lists.push_back(PutInFreePlace(lists_, freeLists_, std::move(list)));
        }
        isRanked_ = false;
    }
    for (std::size_t mesh = 0; mesh < object.Meshes.size(); ++mesh) object.Meshes[mesh] = {species.Lists[mesh]};
}

void Appearances::Remove(const Subject& object) {
    const auto found = species_.find(&object.Prototype);
    Species& species = found->second;
    if (--species.Objects > 0) return;
    for (const std::uint32_t kind : species.Kinds) kinds_[kind] = {};
    freeKinds_.insert(freeKinds_.end(), species.Kinds.begin(), species.Kinds.end());
    freeLists_.insert(freeLists_.end(), species.Lists.begin(), species.Lists.end());
    species_.erase(found);
}

void Appearances::Settle() {
    for (Prototype::DrawKind& kind : kinds_) {
        if (!kind.Effect || kind.Effect->Revision == kind.EffectRevision) continue;
        kind.Stage = GetStage(*kind.Effect);
        kind.CastsShadows = CastsShadows(kind.Geometry, *kind.Effect);
        kind.EffectRevision = kind.Effect->Revision;
    }
    if (isRanked_) return;
    std::vector<std::uint32_t> order(kinds_.size());
    std::iota(order.begin(), order.end(), 0U);
    ranks_.resize(kinds_.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks_[order[rank]] = rank;
    isRanked_ = true;
}

}  // namespace maquette::detail
