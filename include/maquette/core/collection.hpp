#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette {

template <class T>
concept Named = requires(const T& item) {
    std::string_view(item.GetName());
};

/// A live, read-only view of handles that something else owns. It keeps that owner alive.
template <class T>
class Collection {
public:
    /// How an owner gives out its items.
    struct Source {
        const char* Noun;  ///< What messages call an item.
        std::size_t (*Count)(const void* owner);
        T (*At)(const std::shared_ptr<void>& owner, std::size_t index);
    };

    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        Iterator() = default;
        Iterator(const Collection& items, std::size_t index)
            : owner_(items.owner_), source_(items.source_), index_(index) {}

        T operator*() const { return Collection(owner_, *source_)[index_]; }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {Collection(owner_, *source_), index_++}; }
        bool operator==(const Iterator& other) const { return index_ == other.index_; }

    private:
        std::shared_ptr<void> owner_;
        const Source* source_ = nullptr;
        std::size_t index_ = 0;
    };

    /// `source` must be static.
    Collection(std::shared_ptr<void> owner, const Source& source) : owner_(std::move(owner)), source_(&source) {}

    std::size_t size() const { return source_->Count(owner_.get()); }
    bool empty() const { return size() == 0; }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }

    /// Throws ArgumentOutOfRangeException.
    template <std::integral Index>
    T operator[](Index index) const {
        if (std::cmp_less(index, 0) || std::cmp_greater_equal(index, size())) {
            throw ArgumentOutOfRangeException("There is no " + std::string(source_->Noun) + " " +
                                              std::to_string(index) + ": there are " + std::to_string(size()) + ".");
        }
        return source_->At(owner_, static_cast<std::size_t>(index));
    }

    /// The first item with exactly this name. Throws KeyNotFoundException, or ArgumentNullException if it is empty.
    T operator[](std::string_view name) const requires Named<T> {
        if (std::optional<T> item = Find(name)) return *item;
        throw KeyNotFoundException("No " + std::string(source_->Noun) + " is named \"" + std::string(name) + "\".");
    }

    /// The first item with exactly this name, if any. Throws ArgumentNullException if the name is empty.
    std::optional<T> Find(std::string_view name) const requires Named<T> {
        if (name.empty()) throw ArgumentNullException("The " + std::string(source_->Noun) + " name is empty.");
        for (std::size_t index = 0, count = size(); index < count; ++index) {
            T item = source_->At(owner_, index);
            if (item.GetName() == name) return item;
        }
        return std::nullopt;
    }

private:
    std::shared_ptr<void> owner_;
    const Source* source_;
};

}  // namespace maquette
