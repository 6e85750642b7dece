#pragma once

// Flags whose values have a shape. Each function returns nothing if the text does not have it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/math/color.hpp"
#include "maquette/math/point.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette::command {

/// "WxH", both positive.
std::optional<Point> ParseSize(std::string_view text);

/// "X,Y,Z", all finite.
std::optional<Vector3> ParseVector(std::string_view text);

/// Finite numbers, `true` and `false`, with commas between them.
std::optional<std::vector<double>> ParseNumbers(std::string_view text);

struct Setting {
    std::string Name;
    std::string Value;
};

/// "NAME=VALUE", with neither empty.
std::optional<Setting> ParseSetting(std::string_view text);

/// One of `Count` parts of a library.
struct Shard {
    int Number = 1;  ///< From 1.
    int Count = 1;
};

/// "I/N", with I from 1 to N.
std::optional<Shard> ParseShard(std::string_view text);

struct Backdrop {
    Color Fill;
    bool ShowsEnvironment = false;
};

/// "transparent", "environment" or "#RRGGBB". The # may be left out, since a shell reads it as the start of a comment.
std::optional<Backdrop> ParseBackground(std::string_view text);

}  // namespace maquette::command
