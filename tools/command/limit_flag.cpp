#include "limit_flag.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

#include "maquette/core/exception.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

struct LimitField {
    const char* Name;
    std::uint64_t Most;
    std::uint64_t (*Get)(const Limits&);
    void (*Set)(Limits&, std::uint64_t);
};

template <auto Member>
constexpr LimitField MakeLimitField(const char* name) {
    using Value = std::remove_reference_t<decltype(Limits().*Member)>;
    return {name, std::numeric_limits<Value>::max(),
            [](const Limits& limits) -> std::uint64_t { return limits.*Member; },
            [](Limits& limits, std::uint64_t value) { limits.*Member = static_cast<Value>(value); }};
}

constexpr std::array LimitFields{MakeLimitField<&Limits::MaxFileBytes>("MaxFileBytes"),
                                 MakeLimitField<&Limits::MaxExpandedBytes>("MaxExpandedBytes"),
                                 MakeLimitField<&Limits::MaxImageSide>("MaxImageSide"),
                                 MakeLimitField<&Limits::MaxCount>("MaxCount"),
                                 MakeLimitField<&Limits::MaxNesting>("MaxNesting"),
                                 MakeLimitField<&Limits::MaxIncludeDepth>("MaxIncludeDepth"),
                                 MakeLimitField<&Limits::MaxEffectTokens>("MaxEffectTokens")};

/// As the GNU tools have them: K and KiB are 1024, and KB is 1000. `unit` is in lower case.
std::optional<std::uint64_t> ParseUnit(std::string_view unit) {
    if (unit.empty() || unit == "b") return 1;
    const std::size_t power = std::string_view("kmgt").find(unit.front());
    const std::string_view rest = unit.substr(1);
    if (power == std::string_view::npos || (!rest.empty() && rest != "ib" && rest != "b")) return std::nullopt;
    std::uint64_t factor = 1;
    for (std::size_t step = 0; step <= power; ++step) factor *= rest == "b" ? 1000U : 1024U;
    return factor;
}

std::optional<std::uint64_t> ParseAmount(std::string_view text, std::uint64_t most) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, number);
    if (parsed.ec != std::errc()) return std::nullopt;
    const std::optional<std::uint64_t> unit = ParseUnit(ToLowerAscii({parsed.ptr, end}));
    if (!unit || number == 0 || number > most / *unit) return std::nullopt;
    return number * *unit;
}

}  // namespace

std::vector<std::string> ListLimitNames() {
    std::vector<std::string> names(LimitFields.size());
    std::ranges::transform(LimitFields, names.begin(), &LimitField::Name);
    return names;
}

void SetLimit(Limits& limits, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    const std::string name = ToLowerAscii(setting.substr(0, equals));
    std::string names;
    for (const LimitField& field : LimitFields) {
        names = JoinFacts({names, field.Name});
        if (equals == std::string_view::npos || ToLowerAscii(field.Name) != name) continue;
        const std::string_view text = setting.substr(equals + 1);
        if (const std::optional<std::uint64_t> amount = ParseAmount(text, field.Most))
            return field.Set(limits, *amount);
        throw ArgumentException(fmt::format("{} takes a whole number from 1 to {}, such as 500, 32K or 2G, not {}",
                                            field.Name, field.Most, Quote(text)));
    }
    throw ArgumentException(fmt::format("expected NAME=VALUE, not {}; the names are {}", Quote(setting), names));
}

std::vector<std::string> ListLimitSettings(const Limits& limits) {
    std::vector<std::string> settings(LimitFields.size());
    std::ranges::transform(LimitFields, settings.begin(), [&](const LimitField& field) {
        return fmt::format("{}={}", field.Name, field.Get(limits));
    });
    return settings;
}

std::string AddLimitAdvice(std::string message) {
    for (const LimitField& field : LimitFields) {
        if (message.find(fmt::format("Limits::{}", field.Name)) == std::string::npos) continue;
        const std::size_t place = message.ends_with(']') ? message.rfind(" [") : message.size();
        message.insert(std::min(place, message.size()),
                       fmt::format("; if you trust the file, raise the limit with --limit {}=VALUE", field.Name));
    }
    return message;
}

}  // namespace maquette::command
