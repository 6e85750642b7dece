#include "animation/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/name_lookup.hpp"

namespace maquette::detail {
namespace {

[[noreturn]] void RefuseNumber(std::string_view what, float value, std::string_view subject, std::string_view rule) {
    const std::string owner = subject.empty() ? "" : fmt::format(" for \"{}\"", subject);
    throw ArgumentOutOfRangeException(fmt::format("{}{} is {}, not {}.", what, owner, value, rule));
}

int RequireIndex(int index, std::size_t count, std::string_view noun) {
    if (index >= 0 && std::cmp_less(index, count)) return index;
    throw ArgumentOutOfRangeException(fmt::format("There is no {} {} among {}.", noun, index, count));
}

}  // namespace

void RequireFinite(std::string_view what, float value, std::string_view subject) {
    if (!std::isfinite(value)) RefuseNumber(what, value, subject, "finite");
}

void RequireNotNegative(std::string_view what, float value, std::string_view subject) {
    if (!std::isfinite(value) || value < 0) RefuseNumber(what, value, subject, "a finite number of 0 or more");
}

void RequireShare(std::string_view what, float value, std::string_view subject) {
    if (!(value >= 0 && value <= 1)) RefuseNumber(what, value, subject, "from 0 to 1");
}

int ResolveClip(const AnimationSet& animations, NameOrIndex clip) {
    if (clip.IsName()) return animations.GetClipIndex(clip.GetName());
    return RequireIndex(clip.GetIndex(), animations.GetClips().size(), "clip");
}

int ResolveBone(const Skeleton& skeleton, NameOrIndex bone) { return Resolve(skeleton.GetBoneNames(), bone, "bone"); }

int Resolve(std::span<const std::string> names, NameOrIndex item, std::string_view noun) {
    if (!item.IsName()) return RequireIndex(item.GetIndex(), names.size(), noun);
    return FindByName(names, item.GetName(), noun);
}

}  // namespace maquette::detail
