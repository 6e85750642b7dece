#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette {

namespace detail {
struct Access;
}

/// The base of the types that are classes in XNA. Like a C# reference, a handle is cheap to copy, its copies are one
/// object, and that object lives as long as any of them. A default handle is null: using it throws
/// InvalidOperationException.
template <class State>
class Handle {
public:
    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Whether both are the same object.
    bool operator==(const Handle&) const = default;
    /// Of that identity. std::hash gives the same, so a handle can be the key of an unordered map.
    std::size_t GetHashCode() const noexcept { return std::hash<const void*>()(state_.get()); }

protected:
    Handle() = default;
    explicit Handle(std::shared_ptr<State> state) : state_(std::move(state)) {}

    State& GetState() const {
        if (!state_) throw InvalidOperationException("The handle is null: it was never given an object.");
        return *state_;
    }

private:
    friend struct detail::Access;
    std::shared_ptr<State> state_;
};

namespace detail {
template <class State>
void AcceptHandle(const Handle<State>&);
}

}  // namespace maquette

template <class T>
requires requires(const T& handle) { maquette::detail::AcceptHandle(handle); }
struct std::hash<T> {
    std::size_t operator()(const T& handle) const noexcept { return handle.GetHashCode(); }
};
