#pragma once

#include <any>

#include "maquette/core/handle.hpp"

namespace maquette {

namespace detail {

struct PendingLoad;

/// What ContentFuture does whatever its asset's type.
class AnyFuture : public Handle<PendingLoad> {
public:
    /// Whether the load has ended, well or badly, so that Get will not wait.
    bool IsReady() const;

protected:
    const std::any& Wait() const;
};

}  // namespace detail

/// An asset that ContentManager::LoadAsync is loading. It may outlive the manager and the device, and any thread may
/// use it. Dropping it does not cancel the load, unless the manager and all its other futures are gone too.
template <class Asset>
class ContentFuture : public detail::AnyFuture {
public:
    /// Waits for the load, and gives the asset or throws what Load would have. It may be called again.
    Asset Get() const { return std::any_cast<Asset>(Wait()); }
};

}  // namespace maquette
