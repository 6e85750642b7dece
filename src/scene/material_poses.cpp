#include "scene/material_poses.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

#include "model/animated_material.hpp"

namespace maquette::detail {
namespace {

/// Bits are compared, so that a NaN equals itself.
std::string_view ViewBits(std::span<const float> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace

void MaterialPoses::Clear() {
    if (entries_.empty()) return;
    entries_.clear();
    std::ranges::fill(table_, Rest);
}

std::uint32_t MaterialPoses::Add(const Prototype::DrawKind& kind, std::span<const float> values) {
    const std::span<const float> own = kind.Animated->Select(values);
    if (std::ranges::all_of(own, [](float value) { return value == 0; })) return Rest;
    if (entries_.size() * 2 >= table_.size()) Grow();

    const std::size_t hash = std::hash<std::string_view>()(ViewBits(own)) + std::hash<const void*>()(&kind) / 8;
    const std::size_t mask = table_.size() - 1;
    std::size_t place = hash & mask;
    for (; table_[place] != Rest; place = (place + 1) & mask) {
        const Entry& entry = (*this)[table_[place]];
        if (entry.Kind == &kind && ViewBits(kind.Animated->Select(entry.Values)) == ViewBits(own)) return table_[place];
    }
    const EffectState& effect = kind.KeptMaterial ? *kind.Effect : kind.Animated->Show(values);
    entries_.push_back({&kind, values, hash, GetStage(effect), CastsShadows(kind.Geometry, effect)});
    table_[place] = GetCount();
    return GetCount();
}

void MaterialPoses::Grow() {
    table_.assign(std::max<std::size_t>(table_.size() * 2, 64), Rest);
    const std::size_t mask = table_.size() - 1;
    for (std::uint32_t number = 1; number <= GetCount(); ++number) {
        std::size_t place = (*this)[number].Hash & mask;
        while (table_[place] != Rest) place = (place + 1) & mask;
        table_[place] = number;
    }
}

}  // namespace maquette::detail
