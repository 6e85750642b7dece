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
    entries_.clear();
    numbers_.Clear();
}

std::uint32_t MaterialPoses::Add(const Prototype::DrawKind& kind, std::span<const float> values) {
    const std::span<const float> own = kind.Animated->Select(values);
    if (std::ranges::all_of(own, [](float value) { return value == 0; })) return Rest;

    const std::size_t hash = std::hash<std::string_view>()(ViewBits(own)) + std::hash<const void*>()(&kind);
    const std::uint32_t index = numbers_.Add(hash, [&](std::uint32_t known) {
        const Entry& entry = entries_[known];
        return entry.Kind == &kind && ViewBits(kind.Animated->Select(entry.Values)) == ViewBits(own);
    });
    if (index == entries_.size()) {
        const EffectState& effect = kind.KeptMaterial ? *kind.Effect : kind.Animated->Show(values);
        entries_.push_back({&kind, values, GetStage(effect), CastsShadows(kind.Geometry, effect)});
    }
    return index + 1;
}

}  // namespace maquette::detail
