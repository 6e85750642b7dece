#include "scene/appearances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/animated_material.hpp"
#include "scene/outfit.hpp"
#include "scene/tag_binding.hpp"

namespace maquette::detail {
namespace {

using DrawKinds = std::vector<Prototype::DrawKind>;

const std::shared_ptr<EffectState>& GetMaterialEffect(const Prototype::DrawKind& kind) {
    return kind.KeptMaterial ? kind.KeptMaterial : kind.Effect;
}

/// Null if the mesh has never had a tag, or the object no outfit.
TagSet* FindTagSet(Outfit* outfit, Appearances::Mesh mesh) {
    if (outfit == nullptr) return nullptr;
    return mesh ? outfit->FindMeshTags(*mesh) : &outfit->Tags;
}

void SpreadTints(const Outfit& outfit, Appearances::Mesh mesh, std::span<MeshLook> looks) {
    const backend::PackedTint shared = outfit.Tags.GetTint();
    const auto tint = [&](std::size_t index, const TagSet& own) {
        looks[index].Tint = own.GetTint() != backend::NoTint ? own.GetTint() : shared;
    };
    if (mesh) return tint(*mesh, outfit.MeshTags.at(*mesh));
    for (MeshLook& look : looks) look.Tint = shared;
    for (const auto& [index, own] : outfit.MeshTags) tint(index, own);
}

/// Whether reloading an .fx file could make the outfit mean other kinds for the mesh.
bool DependsOnReloads(Outfit& outfit, std::size_t mesh, const DrawKinds& kinds) {
    TagSet* own = outfit.FindMeshTags(mesh);
    const bool hasTags = !outfit.Tags.GetStored().empty() || (own != nullptr && !own->GetStored().empty());
    const auto isCustom = [](const Prototype::DrawKind& kind) { return !kind.Effect->IsMaterial(); };
    return (hasTags || !outfit.Technique.empty()) && std::ranges::any_of(kinds, isCustom);
}

}  // namespace

Appearances::Appearances(std::optional<ContentManager> content) : content_(std::move(content)) {}

Appearances::~Appearances() = default;

void Appearances::Add(const Subject& object) {
    auto species = species_.find(&object.Prototype);
    if (species == species_.end()) {
        Outfit plain(object.Prototype);
        std::vector<std::uint32_t> lists(object.Meshes.size());
        for (std::size_t mesh = 0; mesh < lists.size(); ++mesh) {
            lists[mesh] = kinds_.AcquireList(MakeKinds(plain, mesh, {}), true);
        }
        species = species_.emplace(&object.Prototype, Species{0, std::move(lists)}).first;
    }
    ++species->second.Objects;
    for (std::size_t mesh = 0; mesh < object.Meshes.size(); ++mesh) object.Meshes[mesh] = {species->second.Lists[mesh]};
}

void Appearances::Remove(const Subject& object) {
    if (const Outfit* outfit = FindOutfit(object)) {
        for (const std::uint32_t list : outfit->Lists) {
            if (list != Outfit::NoList) kinds_.ReleaseList(list);
        }
        outfits_[object.Slot] = nullptr;
    }
    const auto species = species_.find(&object.Prototype);
    if (--species->second.Objects > 0) return;
    for (const std::uint32_t list : species->second.Lists) kinds_.ReleaseList(list);
    species_.erase(species);
}

TagValue Appearances::GetTag(const Subject& object, Mesh mesh, std::string_view name) const {
    const TagSet* tags = FindTagSet(FindOutfit(object), mesh);
    TagValue value = tags != nullptr ? tags->Get(name) : TagValue();
    if (!value.IsNull() || !mesh) return value;
    return GetTag(object, std::nullopt, name);
}

std::vector<Tag> Appearances::GetTags(const Subject& object, Mesh mesh) const {
    const TagSet* tags = FindTagSet(FindOutfit(object), mesh);
    return tags != nullptr ? tags->GetAll() : std::vector<Tag>();
}

void Appearances::SetTag(const Subject& object, Mesh mesh, std::string_view name, const TagValue& value) {
    Outfit& outfit = GetOutfit(object);
    TagSet& tags = mesh ? outfit.MeshTags[*mesh] : outfit.Tags;
    if (name == TintTag) {
        tags.SetTint(value);
        return SpreadTints(outfit, mesh, object.Meshes);
    }

    TagValue checked = CheckTag(name, value);
    if (StoredTag* known = tags.Find(name); known != nullptr && (!known->IsWanted || known->Value == checked)) {
        known->Value = std::move(checked);
        return;
    }
    StoredTag next{std::string(name), std::move(checked)};
    std::optional<StoredTag> last = tags.Take(name);
    const StoredTag& stored = tags.Put(std::move(next));
    try {
        Dress(object, mesh, {.One = &stored});
    } catch (...) {
        tags.Take(name);
        if (last) tags.Put(std::move(*last));
        throw;
    }
}

bool Appearances::RemoveTag(const Subject& object, Mesh mesh, std::string_view name) {
    Outfit* outfit = FindOutfit(object);
    TagSet* tags = FindTagSet(outfit, mesh);
    if (tags == nullptr) return false;
    if (name == TintTag) {
        const bool hadTint = tags->RemoveTint();
        SpreadTints(*outfit, mesh, object.Meshes);
        return hadTint;
    }
    const std::optional<StoredTag> last = tags->Take(name);
    if (last && last->IsWanted) Dress(object, mesh, {});
    return last.has_value();
}

int Appearances::GetVariant(const Subject& object) const {
    const Outfit* outfit = FindOutfit(object);
    return outfit != nullptr ? outfit->Variant : object.Prototype.Variant;
}

void Appearances::SetVariant(const Subject& object, int variant) {
    const std::vector<std::string>& variants = object.Prototype.Variants;
    if (variant < -1 || variant >= std::ssize(variants)) {
        throw ArgumentOutOfRangeException(
            fmt::format("There is no variant {} in a model of {}.", variant, variants.size()));
    }
    if (variant != GetVariant(object)) Change(object, GetOutfit(object).Variant, variant, {.All = true});
}

void Appearances::SetEffect(const Subject& object, const EffectState* effect) {
    std::shared_ptr<EffectState> copy =
        effect != nullptr ? effect->GetSnapshot(object.Prototype.KeepsPalettes) : nullptr;
    Change(object, GetOutfit(object).Effect, std::move(copy), {.All = true});
}

std::string Appearances::GetTechnique(const Subject& object) const {
    const Outfit* outfit = FindOutfit(object);
    return outfit != nullptr ? outfit->Technique : std::string();
}

void Appearances::SetTechnique(const Subject& object, std::string_view name) {
    Outfit& outfit = GetOutfit(object);
    if (!name.empty()) outfit.CheckTechnique(name);
    Change(object, outfit.Technique, std::string(name), {});
}

void Appearances::Settle() {
    if (!kinds_.NoticeReloads()) return;
    // The file may now want tags that it did not, or have a technique that it lacked.
    for (const std::unique_ptr<Outfit>& outfit : outfits_) {
        for (std::size_t mesh = 0; outfit && mesh < outfit->Lists.size(); ++mesh) {
            const std::uint32_t list = outfit->Lists[mesh];
            if (list != Outfit::NoList && !kinds_.IsShared(list))
                kinds_.RewriteList(list, MakeKinds(*outfit, mesh, {}));
        }
    }
    kinds_.Rank();
}

Outfit* Appearances::FindOutfit(const Subject& object) const {
    return object.Slot < outfits_.size() ? outfits_[object.Slot].get() : nullptr;
}

Outfit& Appearances::GetOutfit(const Subject& object) {
    if (object.Slot >= outfits_.size()) outfits_.resize(std::size_t{object.Slot} + 1);
    std::unique_ptr<Outfit>& outfit = outfits_[object.Slot];
    if (!outfit) outfit = std::make_unique<Outfit>(object.Prototype);
    return *outfit;
}

void Appearances::Dress(const Subject& object, Mesh mesh, const CheckedTags& checked) {
    Outfit& outfit = GetOutfit(object);
    const std::size_t first = mesh.value_or(0);
    std::vector<DrawKinds> made(mesh ? 1 : object.Meshes.size());
    for (std::size_t index = 0; index < made.size(); ++index) made[index] = MakeKinds(outfit, first + index, checked);

    outfit.Lists.resize(object.Meshes.size(), Outfit::NoList);
    for (std::size_t index = 0; index < made.size(); ++index) {
        const std::uint32_t list =
            kinds_.AcquireList(made[index], !DependsOnReloads(outfit, first + index, made[index]));
        object.Meshes[first + index].Parts = list;
        const std::uint32_t last = std::exchange(outfit.Lists[first + index], list);
        if (last != Outfit::NoList) kinds_.ReleaseList(last);
    }
}

DrawKinds Appearances::MakeKinds(Outfit& outfit, std::size_t mesh, const CheckedTags& checked) {
    const Prototype& prototype = outfit.Prototype;
    const TagSupply tags{{&outfit.Tags, outfit.FindMeshTags(mesh)}, checked, content_ ? &*content_ : nullptr};
    DrawKinds kinds;
    kinds.reserve(prototype.MeshStarts[mesh + 1] - prototype.MeshStarts[mesh]);
    for (std::size_t part = prototype.MeshStarts[mesh]; part < prototype.MeshStarts[mesh + 1]; ++part) {
        Prototype::DrawKind& kind = kinds.emplace_back(outfit.GetPart(part));
        if (outfit.Effect && checked.All) CheckVertexInputs(kind);
        TagSettings settings = BindTags(tags, kind);
        kind.Effect = versions_.Get(kind.Effect, outfit.FindTechnique(*kind.Effect), std::move(settings.Effect));
        if (kind.KeptMaterial) {
            kind.KeptMaterial =
                versions_.Get(kind.KeptMaterial, kind.KeptMaterial->CurrentTechnique, std::move(settings.KeptMaterial));
        }
        if (GetMaterialEffect(kind) == GetMaterialEffect(prototype.GetKind(part, outfit.Variant))) continue;
        kind.Animated =
            AnimatedMaterial::Create(prototype.Blueprint->GetAnimations(), kind.Material, GetMaterialEffect(kind));
    }
    return kinds;
}

template <class Value>
void Appearances::Change(const Subject& object, Value& member, Value value, const CheckedTags& checked) {
    if (member == value) return;
    std::swap(member, value);
    try {
        Dress(object, std::nullopt, checked);
    } catch (...) {
        member = std::move(value);
        throw;
    }
}

}  // namespace maquette::detail
