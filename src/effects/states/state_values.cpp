#include "effects/states/state_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "effects/states/split_text.hpp"
#include "formats/text.hpp"
#include "maquette/graphics/render_states.hpp"
#include "maquette/graphics/sampler_state.hpp"

namespace maquette::detail {
namespace {

struct Enumerator {
    template <class Enum>
    constexpr Enumerator(Enum value, std::string_view name, int classicNumber, std::string_view classicName = {})
        : Value(static_cast<std::uint32_t>(value)),
          Name(name),
          ClassicNumber(classicNumber),
          ClassicName(classicName) {}

    StateValue Get() const { return {static_cast<double>(Value), Name.empty() ? ClassicName : std::string_view()}; }

    std::uint32_t Value;
    std::string_view Name;  ///< Empty if Value only stands in for it.
    int ClassicNumber;
    std::string_view ClassicName;  ///< Empty if it is the same.
};

constexpr Enumerator BoolWords[] = {{false, "false", 0}, {true, "true", 1}};

constexpr Enumerator ColorWords[] = {{0xFFFFFFFF, "White", 0}, {0xFF000000, "Black", 0}, {0, "Transparent", 0}};

constexpr Enumerator ChannelWords[] = {
    {ColorWriteChannels::None, "None", 0, "false"},
    {ColorWriteChannels::All, "All", 15, "true"},
    {ColorWriteChannels::Red, "Red", 1},
    {ColorWriteChannels::Green, "Green", 2},
    {ColorWriteChannels::Blue, "Blue", 4},
    {ColorWriteChannels::Alpha, "Alpha", 8},
};

constexpr Enumerator BlendWords[] = {
    {Blend::One, "One", 2},
    {Blend::Zero, "Zero", 1},
    {Blend::SourceColor, "SourceColor", 3, "SrcColor"},
    {Blend::InverseSourceColor, "InverseSourceColor", 4, "InvSrcColor"},
    {Blend::SourceAlpha, "SourceAlpha", 5, "SrcAlpha"},
    {Blend::InverseSourceAlpha, "InverseSourceAlpha", 6, "InvSrcAlpha"},
    {Blend::DestinationColor, "DestinationColor", 9, "DestColor"},
    {Blend::InverseDestinationColor, "InverseDestinationColor", 10, "InvDestColor"},
    {Blend::DestinationAlpha, "DestinationAlpha", 7, "DestAlpha"},
    {Blend::InverseDestinationAlpha, "InverseDestinationAlpha", 8, "InvDestAlpha"},
    {Blend::BlendFactor, "BlendFactor", 14},
    {Blend::InverseBlendFactor, "InverseBlendFactor", 15, "InvBlendFactor"},
    {Blend::SourceAlphaSaturation, "SourceAlphaSaturation", 11, "SrcAlphaSat"},
    {Blend::SourceAlpha, "", 12, "BothSrcAlpha"},
    {Blend::InverseSourceAlpha, "", 13, "BothInvSrcAlpha"},
};

constexpr Enumerator BlendFunctionWords[] = {
    {BlendFunction::Add, "Add", 1},
    {BlendFunction::Subtract, "Subtract", 2},
    {BlendFunction::ReverseSubtract, "ReverseSubtract", 3, "RevSubtract"},
    {BlendFunction::Min, "Min", 4},
    {BlendFunction::Max, "Max", 5},
};

constexpr Enumerator CompareWords[] = {
    {CompareFunction::Always, "Always", 8},   {CompareFunction::Never, "Never", 1},
    {CompareFunction::Less, "Less", 2},       {CompareFunction::LessEqual, "LessEqual", 4},
    {CompareFunction::Equal, "Equal", 3},     {CompareFunction::GreaterEqual, "GreaterEqual", 7},
    {CompareFunction::Greater, "Greater", 5}, {CompareFunction::NotEqual, "NotEqual", 6},
};

constexpr Enumerator StencilWords[] = {
    {StencilOperation::Keep, "Keep", 1},
    {StencilOperation::Zero, "Zero", 2},
    {StencilOperation::Replace, "Replace", 3},
    {StencilOperation::Increment, "Increment", 7, "Incr"},
    {StencilOperation::Decrement, "Decrement", 8, "Decr"},
    {StencilOperation::IncrementSaturation, "IncrementSaturation", 4, "IncrSat"},
    {StencilOperation::DecrementSaturation, "DecrementSaturation", 5, "DecrSat"},
    {StencilOperation::Invert, "Invert", 6},
};

constexpr Enumerator CullWords[] = {
    {CullMode::None, "None", 1},
    {CullMode::CullClockwiseFace, "CullClockwiseFace", 2, "CW"},
    {CullMode::CullCounterClockwiseFace, "CullCounterClockwiseFace", 3, "CCW"},
};

constexpr Enumerator FillWords[] = {
    {FillMode::Solid, "Solid", 3}, {FillMode::WireFrame, "WireFrame", 2}, {FillMode::WireFrame, "", 1, "Point"}};

constexpr Enumerator AddressWords[] = {
    {TextureAddressMode::Wrap, "Wrap", 1},
    {TextureAddressMode::Clamp, "Clamp", 3},
    {TextureAddressMode::Mirror, "Mirror", 2},
    {TextureAddressMode::Clamp, "", 4, "Border"},
    {TextureAddressMode::Mirror, "", 5, "MirrorOnce"},
};

constexpr Enumerator FilterWords[] = {
    {TextureFilter::Linear, "Linear", 0x15, "MIN_MAG_MIP_LINEAR"},
    {TextureFilter::Point, "Point", 0, "MIN_MAG_MIP_POINT"},
    {TextureFilter::Anisotropic, "Anisotropic", 0x55},
    {TextureFilter::LinearMipPoint, "LinearMipPoint", 0x14, "MIN_MAG_LINEAR_MIP_POINT"},
    {TextureFilter::PointMipLinear, "PointMipLinear", 1, "MIN_MAG_POINT_MIP_LINEAR"},
    {TextureFilter::MinLinearMagPointMipLinear, "MinLinearMagPointMipLinear", 0x11},
    {TextureFilter::MinLinearMagPointMipPoint, "MinLinearMagPointMipPoint", 0x10, "MIN_LINEAR_MAG_MIP_POINT"},
    {TextureFilter::MinPointMagLinearMipLinear, "MinPointMagLinearMipLinear", 5, "MIN_POINT_MAG_MIP_LINEAR"},
    {TextureFilter::MinPointMagLinearMipPoint, "MinPointMagLinearMipPoint", 4},
    {TextureFilter::Point, "None", 0},
};

constexpr Enumerator FilterPartWords[] = {
    {FilterPart::None, "None", 0},
    {FilterPart::Point, "Point", 1},
    {FilterPart::Linear, "Linear", 2},
    {FilterPart::Anisotropic, "Anisotropic", 3},
    {FilterPart::Linear, "", 6, "PyramidalQuad"},
    {FilterPart::Linear, "", 7, "GaussianQuad"},
};

std::span<const Enumerator> GetEnumerators(StateKind kind) {
    switch (kind) {
        case StateKind::Bool: return BoolWords;
        case StateKind::Color: return ColorWords;
        case StateKind::Channels: return ChannelWords;
        case StateKind::Blend: return BlendWords;
        case StateKind::BlendFunction: return BlendFunctionWords;
        case StateKind::Compare: return CompareWords;
        case StateKind::Stencil: return StencilWords;
        case StateKind::Cull: return CullWords;
        case StateKind::Fill: return FillWords;
        case StateKind::Address: return AddressWords;
        case StateKind::Filter: return FilterWords;
        case StateKind::FilterPart: return FilterPartWords;
        default: return {};
    }
}

std::optional<StateValue> ReadWord(StateKind kind, std::string_view word) {
    // A comparing sampler filters as the plain one does. Its ComparisonFunc is what has no equivalent.
    constexpr std::string_view comparing = "comparison_";
    if (kind == StateKind::Filter && formats::ToLower(word).starts_with(comparing))
        word.remove_prefix(comparing.size());
    if (IsSameStateWord(word, "")) return std::nullopt;
    for (const Enumerator& known : GetEnumerators(kind)) {
        if (IsSameStateWord(word, known.Name) || IsSameStateWord(word, known.ClassicName)) return known.Get();
    }
    return std::nullopt;
}

std::optional<StateValue> KeepWithin(double number, double least, double most) {
    return number >= least && number <= most ? std::optional(StateValue{number}) : std::nullopt;
}

std::optional<StateValue> ReadBits(double number) {
    const double whole = std::trunc(number);
    if (whole < std::numeric_limits<std::int32_t>::min()) return std::nullopt;
    return KeepWithin(whole < 0 ? whole + 0x1p32 : whole, 0, std::numeric_limits<std::uint32_t>::max());
}

std::optional<StateValue> ReadColor(std::span<const double> numbers) {
    if (numbers.size() != 3 && numbers.size() != 4) return std::nullopt;
    if (!std::ranges::all_of(numbers, [](double number) { return number >= 0 && number <= 255; })) return std::nullopt;
    const double scale = std::ranges::max(numbers) > 1 ? 1 : 255;
    double packed = numbers.size() == 4 ? std::round(numbers[3] * scale) : 255;
    for (const double number : numbers.first(3)) packed = packed * 256 + std::round(number * scale);
    return StateValue{packed};
}

std::optional<double> ParseStateNumber(std::string_view text) {
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    if (text.starts_with('+')) text.remove_prefix(1);
    text = isHex ? text.substr(2) : formats::TrimEnd(text, "fF");
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number,
                                              isHex ? std::chars_format::hex : std::chars_format::general);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

bool IsSameStateWord(std::string_view left, std::string_view right) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    for (;; left.remove_prefix(1), right.remove_prefix(1)) {
        while (left.starts_with('_')) left.remove_prefix(1);
        while (right.starts_with('_')) right.remove_prefix(1);
        if (left.empty() || right.empty()) return left.empty() && right.empty();
        if (lower(left.front()) != lower(right.front())) return false;
    }
}

std::optional<StateValue> ReadStateWords(StateKind kind, std::span<const std::string> words) {
    if (words.size() == 1) return ReadWord(kind, words[0]);
    if (words.empty() || kind != StateKind::Channels) return std::nullopt;
    unsigned channels = 0;
    for (const std::string& word : words) {
        const std::optional<StateValue> channel = ReadWord(kind, word);
        if (!channel) return std::nullopt;
        channels |= static_cast<unsigned>(channel->Number);
    }
    return StateValue{static_cast<double>(channels)};
}

std::optional<StateValue> ReadStateNumbers(StateKind kind, std::span<const double> numbers, Numbering numbering) {
    if (numbers.size() != 1) return kind == StateKind::Color ? ReadColor(numbers) : std::nullopt;
    const double number = numbers[0];
    if (!std::isfinite(number)) return std::nullopt;
    switch (kind) {
        case StateKind::Bool: return StateValue{number != 0 ? 1.0 : 0.0};
        case StateKind::Bits:
        case StateKind::Color: return ReadBits(number);
        case StateKind::Count: return KeepWithin(std::trunc(number), 0, std::numeric_limits<int>::max());
        case StateKind::Number:
            return KeepWithin(number, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max());
        case StateKind::Channels: {
            // Direct3D reads only the low bits, so effects write 0xFF or 0xFFFFFFFF for all.
            const std::optional<StateValue> bits = ReadBits(number);
            return bits ? std::optional(StateValue{std::fmod(bits->Number, 16)}) : bits;
        }
        default: break;
    }
    for (const Enumerator& known : GetEnumerators(kind)) {
        if (numbering == Numbering::Xna ? number == known.Value : number == known.ClassicNumber) return known.Get();
    }
    return std::nullopt;
}

std::optional<StateValue> ReadStateText(StateKind kind, std::string_view text) {
    if (const std::size_t open = text.find_first_of("({"); open != std::string_view::npos) {
        if (!text.ends_with(text[open] == '(' ? ')' : '}')) return std::nullopt;
        text = text.substr(open + 1, text.size() - open - 2);
    }
    std::vector<std::string> words;
    std::vector<double> numbers;
    for (const std::string_view piece : SplitAndTrim(text, ",|")) {
        if (const std::optional<double> number = ParseStateNumber(piece)) numbers.push_back(*number);
        words.emplace_back(piece.substr(piece.rfind('.') + 1));
    }
    return numbers.size() == words.size() ? ReadStateNumbers(kind, numbers, Numbering::Xna)
                                          : ReadStateWords(kind, words);
}

std::string WriteStateText(StateKind kind, double value) {
    if (kind == StateKind::Number) return fmt::format("{}", static_cast<float>(value));
    const auto whole = static_cast<std::uint32_t>(value);
    const std::span<const Enumerator> enumerators = GetEnumerators(kind);
    if (const auto known = std::ranges::find(enumerators, whole, &Enumerator::Value); known != enumerators.end()) {
        return std::string(known->Name);
    }
    if (kind == StateKind::Color) return fmt::format("0x{:08X}", whole);
    if (kind != StateKind::Channels) return fmt::format("{}", static_cast<std::int32_t>(whole));
    std::string text;
    for (const Enumerator& channel : enumerators.last(4)) {
        if ((whole & channel.Value) != 0) text += fmt::format("{}{}", text.empty() ? "" : " | ", channel.Name);
    }
    return text;
}

std::string ListStateValues(StateKind kind) {
    switch (kind) {
        case StateKind::Bits: return "a whole number of 32 bits";
        case StateKind::Count: return "a whole number from 0";
        case StateKind::Number: return "a number";
        case StateKind::Color: return "three or four numbers, 0xAARRGGBB, White, Black or Transparent";
        default: break;
    }
    std::string list;
    for (const Enumerator& known : GetEnumerators(kind)) {
        if (!known.Name.empty()) list += fmt::format("{}{}", list.empty() ? "one of " : ", ", known.Name);
    }
    return list;
}

}  // namespace maquette::detail
