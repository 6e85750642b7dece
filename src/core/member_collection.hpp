#pragma once

#include <memory>
#include <type_traits>

#include "core/access.hpp"
#include "maquette/core/collection.hpp"

namespace maquette::detail {

/// A handle to `node` that shares the ownership of `owner`, which keeps it alive. Null for a null node.
template <class HandleType, class Owner, class Node>
HandleType Related(const std::shared_ptr<Owner>& owner, Node* node) {
    return node != nullptr ? Access::Wrap<HandleType>(std::shared_ptr<Node>(owner, node)) : HandleType();
}

template <class Class, class Member>
Class* OwnerTypeOf(Member Class::*);

/// The source of a collection of handles to the elements of `Member`, an array of nodes or of pointers to them.
template <class HandleType, auto Member>
constexpr CollectionSource<HandleType> MembersOf(const char* noun) {
    using Owner = std::remove_pointer_t<decltype(OwnerTypeOf(Member))>;
    return {noun, [](const void* owner) { return (static_cast<const Owner*>(owner)->*Member).size(); },
            [](const std::shared_ptr<void>& owner, std::size_t index) {
                auto& element = (static_cast<Owner*>(owner.get())->*Member)[index];
                if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(element)>>) {
                    return Related<HandleType>(owner, element);
                } else {
                    return Related<HandleType>(owner, &element);
                }
            }};
}

/// A collection of the state behind `owner`. Throws InvalidOperationException if that is null.
template <class State, class Source>
auto Collect(const Handle<State>& owner, const Source& source) {
    using Item = decltype(source.At(nullptr, 0));
    return Collection<Item>(std::shared_ptr<void>(Access::Share(owner), &Access::Get(owner)), source);
}

}  // namespace maquette::detail
