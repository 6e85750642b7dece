#pragma once

// The checks of what users pass to the animation layer. Each throws with the name of what is wrong.

#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "maquette/animation/animation_set.hpp"

namespace maquette::detail {

/// `subject` is the name of the clip or target that the number is for, if there is one.
void RequireFinite(std::string_view what, float value, std::string_view subject = {});
void RequireNotNegative(std::string_view what, float value, std::string_view subject = {});
void RequireShare(std::string_view what, float value, std::string_view subject = {});

int ResolveClip(const AnimationSet& animations, NameOrIndex clip);
int ResolveBone(const Skeleton& skeleton, NameOrIndex bone);
/// `noun` is what one of those that have these names is called.
int Resolve(std::span<const std::string> names, NameOrIndex item, std::string_view noun);

inline NameOrIndex Borrow(const std::variant<int, std::string>& item) {
    return std::visit([](const auto& value) { return NameOrIndex(value); }, item);
}

}  // namespace maquette::detail
