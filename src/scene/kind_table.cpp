#include "scene/kind_table.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

#include "model/animated_material.hpp"
#include "scene/hash_mixer.hpp"

namespace maquette::detail {
namespace {

bool AreDrawnAlike(const KindTable::Kind& one, const KindTable::Kind& other) {
    const bool animatedAlike =
        one.Animated && other.Animated ? *one.Animated == *other.Animated : one.Animated == other.Animated;
    return one.Effect == other.Effect && one.KeptMaterial == other.KeptMaterial && one.Skinned == other.Skinned &&
           animatedAlike && one.Geometry == other.Geometry;
}

std::size_t HashKind(const KindTable::Kind& kind) {
    const PartGeometry& geometry = kind.Geometry;
    HashMixer hash;
    hash.Add(kind.Effect, kind.KeptMaterial, geometry.VertexBuffer, geometry.IndexBuffer, geometry.VertexOffset,
             geometry.StartIndex, geometry.Levels);
    return hash.Get();
}

std::size_t HashPipeline(const KindTable::Kind& kind) {
    const EffectState& effect = *kind.Effect;
    HashMixer hash;
    hash.Add(std::string_view(effect.Name), effect.CurrentTechnique, effect.GetPipelineBits(), kind.Skinned,
             kind.Geometry.IsMorphed());
    return hash.Get();
}

/// The number of an entry of both arrays that is not in use.
template <class Item, class Use>
std::uint32_t TakeFreeEntry(std::vector<Item>& items, std::vector<Use>& uses, std::vector<std::uint32_t>& free) {
    if (free.empty()) {
        uses.resize(items.size() + 1);
        items.emplace_back();
        return static_cast<std::uint32_t>(items.size() - 1);
    }
    const std::uint32_t number = free.back();
    free.pop_back();
    return number;
}

}  // namespace

std::uint32_t KindTable::AcquireList(std::span<const Kind> kinds, bool isShared) {
    List list = AcquireKinds(kinds);
    if (const auto known = isShared ? sharedLists_.find(list) : sharedLists_.end(); known != sharedLists_.end()) {
        ReleaseKinds(list);
        ++listUses_[known->second].Users;
        return known->second;
    }
    const std::uint32_t number = TakeFreeEntry(lists_, listUses_, freeLists_);
    if (isShared) sharedLists_.emplace(list, number);
    lists_[number] = std::move(list);
    listUses_[number] = {1, isShared};
    return number;
}

void KindTable::ReleaseList(std::uint32_t list) {
    if (--listUses_[list].Users > 0) return;
    if (IsShared(list)) sharedLists_.erase(lists_[list]);
    ReleaseKinds(std::exchange(lists_[list], {}));
    freeLists_.push_back(list);
}

void KindTable::RewriteList(std::uint32_t list, std::span<const Kind> kinds) {
    ReleaseKinds(std::exchange(lists_[list], AcquireKinds(kinds)));
}

bool KindTable::NoticeReloads() {
    Rank();
    bool isReloaded = false;
    for (const std::uint32_t number : reloadable_) {
        Kind& kind = kinds_[number];
        if (kind.Effect->Revision == kind.EffectRevision) continue;
        kind.ReadEffect();
        isReloaded = true;
    }
    return isReloaded;
}

void KindTable::Rank() {
    if (isRanked_) return;
    sorted_.clear();
    reloadable_.clear();
    for (std::uint32_t number = 0; number < kinds_.size(); ++number) {
        const Kind& kind = kinds_[number];
        if (kindUses_[number].Users == 0) continue;
        const auto material = reinterpret_cast<std::uintptr_t>(kind.Effect.get());
        sorted_.push_back({HashPipeline(kind), material, kindUses_[number].Birth, number});
        if (!kind.Effect->IsMaterial()) reloadable_.push_back(number);
    }
    NumberByBirth(&Sorted::Pipeline);
    NumberByBirth(&Sorted::Material);
    std::ranges::sort(sorted_, {}, [](const Sorted& one) { return std::tuple(one.Pipeline, one.Material, one.Birth); });
    ranks_.resize(kinds_.size());
    for (std::uint32_t rank = 0; rank < sorted_.size(); ++rank) ranks_[sorted_[rank].Kind] = rank;
    isRanked_ = true;
}

void KindTable::NumberByBirth(std::uint64_t Sorted::*group) {
    std::ranges::sort(sorted_, {}, [group](const Sorted& one) { return std::pair(one.*group, one.Birth); });
    for (auto entry = sorted_.begin(); entry != sorted_.end();) {
        const Sorted first = *entry;
        for (; entry != sorted_.end() && (*entry).*group == first.*group; ++entry) (*entry).*group = first.Birth;
    }
}

KindTable::List KindTable::AcquireKinds(std::span<const Kind> kinds) {
    List list;
    list.reserve(kinds.size());
    for (const Kind& kind : kinds) list.push_back(AcquireKind(kind));
    return list;
}

std::uint32_t KindTable::AcquireKind(const Kind& kind) {
    const std::size_t hash = HashKind(kind);
    for (auto [entry, end] = kindsByHash_.equal_range(hash); entry != end; ++entry) {
        if (!AreDrawnAlike(kinds_[entry->second], kind)) continue;
        ++kindUses_[entry->second].Users;
        return entry->second;
    }
    const std::uint32_t number = TakeFreeEntry(kinds_, kindUses_, freeKinds_);
    kinds_[number] = kind;
    kinds_[number].ReadEffect();
    kindsByHash_.emplace(hash, number);
    kindUses_[number] = {1, hash, births_++};
    isRanked_ = false;
    return number;
}

void KindTable::ReleaseKinds(const List& list) {
    for (const std::uint32_t number : list) {
        if (--kindUses_[number].Users > 0) continue;
        const auto [first, last] = kindsByHash_.equal_range(kindUses_[number].Hash);
        kindsByHash_.erase(std::find_if(first, last, [number](const auto& entry) { return entry.second == number; }));
        kinds_[number] = {};
        freeKinds_.push_back(number);
        isRanked_ = false;
    }
}

}  // namespace maquette::detail
