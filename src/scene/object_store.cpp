// How objects come into an ObjectStore and leave it.

#include "scene/object_store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graphics/device_state.hpp"

namespace maquette::detail {

ObjectStore::ObjectStore(const GraphicsDevice& device, std::optional<ContentManager> content,
                         std::shared_ptr<const Executor> executor)
    : device_(DeviceState::Borrow(device)), executor_(std::move(executor)), appearances_(std::move(content)) {}

std::uint32_t ObjectStore::Add(const std::shared_ptr<const Prototype>& prototype, const AffineMatrix& world) {
    species_.CheckNotUpdating();
    if (freeSlots_.empty()) {
        extras_.resize(rows_.size() + 1);
        rows_.emplace_back();
        freeSlots_.push_back(static_cast<std::uint32_t>(rows_.size() - 1));
    }
    const std::uint32_t slot = freeSlots_.back();
    const std::size_t meshCount = prototype->Blueprint->GetMeshes().size();
    Row& row = rows_[slot];
    row.FirstLeaf = AllocateLeaves(meshCount);
    row.Species = species_.Join(prototype, slot);
    freeSlots_.pop_back();

    std::ranges::fill(std::span(leafSlots_).subspan(row.FirstLeaf, meshCount), slot);
    std::ranges::fill(std::span(leaves_).subspan(row.FirstLeaf, meshCount), LeafExtra{});
    std::ranges::fill(std::span(looks_).subspan(row.FirstLeaf, meshCount), MeshLook{});
    appearances_.Add(GetSubject(slot));
    if (!prototype->Blueprint->GetLights().empty()) lightCarriers_.insert(slot);
    SetTransform(slot, world);
    return slot;
}

void ObjectStore::Remove(std::uint32_t slot) {
    species_.CheckNotUpdating();
    const std::uint32_t root = extras_[slot].Node;
    for (std::uint32_t node = root; node != NoIndex;) {
        while (tree_[node].FirstChild != NoIndex) node = tree_[node].FirstChild;
        if (node == root) break;
        const std::uint32_t parent = tree_[node].Parent;
        RemoveChildless(tree_[node].Slot);
        node = parent;
    }
    RemoveChildless(slot);
}

std::string ObjectStore::GetName(std::uint32_t slot) const {
    if (const auto given = names_.find(slot); given != names_.end()) return given->second;
    for (const Blueprint::Mesh& mesh : GetBlueprint(slot).GetMeshes()) {
        if (!mesh.Name.empty()) return mesh.Name;
    }
    return {};
}

std::string ObjectStore::Describe(std::uint32_t slot) const {
    return fmt::format("object {} \"{}\"", slot, GetName(slot));
}

Appearances::Subject ObjectStore::GetSubject(std::uint32_t slot) {
    return {slot, GetPrototype(slot),
            std::span(looks_).subspan(rows_[slot].FirstLeaf, GetBlueprint(slot).GetMeshes().size())};
}

ObjectStore::Leaf ObjectStore::AllocateLeaves(std::size_t count) {
    if (const auto runs = freeLeaves_.find(count); runs != freeLeaves_.end() && !runs->second.empty()) {
        const Leaf first = runs->second.back();
        runs->second.pop_back();
        return first;
    }
    const std::size_t first = leaves_.size();
    looks_.resize(first + count);
    leafSlots_.resize(first + count);
    leaves_.resize(first + count);
    return static_cast<Leaf>(first);
}

void ObjectStore::RemoveChildless(std::uint32_t slot) {
    const Row row = rows_[slot];
    const Extra extra = extras_[slot];
    const Appearances::Subject subject = GetSubject(slot);
    appearances_.Remove(subject);
    for (Leaf mesh = 0; mesh < subject.Meshes.size(); ++mesh) graph_.Remove(row.FirstLeaf + mesh);
    freeLeaves_[subject.Meshes.size()].push_back(row.FirstLeaf);

    if (extra.Node != NoIndex) tree_.Remove(extra.Node);
    if (extra.Animated != NoIndex) {
        extras_[animated_.back()->Slot].Animated = extra.Animated;
        std::swap(animated_[extra.Animated], animated_.back());
        animated_.pop_back();
    }
    if (extra.Unsettled) --unsettledCount_;
    names_.erase(slot);
    lightCarriers_.erase(slot);
    rows_[slot] = {.Generation = row.Generation + 1};
    extras_[slot] = {.Listed = extra.Listed};
    freeSlots_.push_back(slot);
    species_.Leave(row.Species, slot);
}

}  // namespace maquette::detail
