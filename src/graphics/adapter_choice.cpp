#include "graphics/adapter_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formats/text.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::backend {
namespace {

bool Matches(const AdapterCandidate& candidate, std::size_t index, const std::string& wanted) {
    // One digit is an index. More are part of a name, such as "4090".
    if (wanted.size() == 1 && wanted[0] >= '0' && wanted[0] <= '9') return wanted == std::to_string(index);
    if (wanted == "cpu") return candidate.Kind == AdapterKind::Software;
    return formats::ToLower(candidate.Name).find(wanted) != std::string::npos;
}

}  // namespace

std::size_t ChooseAdapter(std::span<const AdapterCandidate> candidates, std::string_view wanted) {
    const std::string lower = formats::ToLower(wanted);
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const AdapterCandidate& candidate = candidates[index];
        if (!candidate.Lack.empty() || !Matches(candidate, index, lower)) continue;
        if (!best || candidate.Kind < candidates[*best].Kind) best = index;
    }
    if (best) return *best;
    throw GraphicsException(
        fmt::format("No usable GPU matches \"{}\". This machine has {}.", wanted, ListAdapters(candidates)));
}

std::string ListAdapters(std::span<const AdapterCandidate> candidates) {
    std::string list;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        list += fmt::format("{}{}: {}", index == 0 ? "" : ", ", index, candidates[index].Name);
        if (!candidates[index].Lack.empty()) list += fmt::format(" ({})", candidates[index].Lack);
    }
    return list.empty() ? "none" : list;
}

}  // namespace maquette::backend
