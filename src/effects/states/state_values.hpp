#pragma once

// The values that render and sampler states take, in XNA's spelling and in Direct3D's.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace maquette::detail {

enum class StateKind : std::uint8_t {
    Bool,
    Bits,   ///< 32 of them, written signed or unsigned.
    Count,  ///< From 0.
    Number,
    Color,  ///< 0xAARRGGBB.
    Channels,
    Blend,
    BlendFunction,
    Compare,
    Stencil,
    Cull,
    Fill,
    Address,
    Filter,
    FilterPart,
};

/// Direct3D 9's choice for one of minifying, magnifying and mip maps.
enum class FilterPart : std::uint8_t { None, Point, Linear, Anisotropic };

/// The two number their enumerators differently.
enum class Numbering : std::uint8_t { Xna, Direct3D };

/// What a field is set to. An enumerator has XNA's number.
struct StateValue {
    double Number = 0;
    /// The Direct3D value that it stands in for, if XNA has none that is the same.
    std::string_view Replaces;
};

/// Whether two names of states or values are the same. Neither case nor underscores count.
bool IsSameStateWord(std::string_view left, std::string_view right);

/// Only write channels may be several words. Empty if they are no value of that kind.
std::optional<StateValue> ReadStateWords(StateKind kind, std::span<const std::string> words);
/// Only a colour may be several numbers, which are bytes if any is above 1. Empty if they are no value of that kind.
std::optional<StateValue> ReadStateNumbers(StateKind kind, std::span<const double> numbers, Numbering numbering);
/// Either of those as text, with XNA's numbering: "One", "Blend.One", "Red | Green", "0xFF", "(1, 0.5, 0, 1)".
std::optional<StateValue> ReadStateText(StateKind kind, std::string_view text);

/// What ReadStateText reads back.
std::string WriteStateText(StateKind kind, double value);
/// What a field of that kind takes, for a message.
std::string ListStateValues(StateKind kind);

}  // namespace maquette::detail
