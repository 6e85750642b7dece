#pragma once

#include <memory>
#include <utility>

#include "maquette/core/handle.hpp"

namespace maquette::detail {

/// The library's way between a handle and the state behind it.
struct Access {
    /// Throws InvalidOperationException if the handle is null.
    template <class State>
    static State& Get(const Handle<State>& handle) {
        return handle.GetState();
    }

    template <class State>
    static const std::shared_ptr<State>& Share(const Handle<State>& handle) {
        return handle.state_;
    }

    template <class HandleType, class State>
    static HandleType Wrap(std::shared_ptr<State> state) {
        HandleType handle;
        Assign(handle, std::move(state));
        return handle;
    }

private:
    template <class Base, class State>
    static void Assign(Handle<Base>& handle, std::shared_ptr<State> state) {
        handle.state_ = std::move(state);
    }
};

}  // namespace maquette::detail
