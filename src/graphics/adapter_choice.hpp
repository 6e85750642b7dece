#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace maquette::backend {

/// From the most preferred to the least.
enum class AdapterKind { Discrete, Integrated, Other, Software };

struct AdapterCandidate {
    std::string Name;
    AdapterKind Kind = AdapterKind::Other;
    std::string Lack;  ///< Why it cannot be used, such as "it has only Vulkan 1.1". Empty if it can.
};

/// The index of the best usable adapter that `wanted` allows (see GraphicsDeviceOptions::Adapter).
/// Throws GraphicsException, which lists the adapters.
std::size_t ChooseAdapter(std::span<const AdapterCandidate> candidates, std::string_view wanted);

/// "0: name, 1: name (why not)".
std::string ListAdapters(std::span<const AdapterCandidate> candidates);

}  // namespace maquette::backend
