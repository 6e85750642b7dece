#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette {

namespace detail {

template <class T>
concept Named = requires(const T& item) {
    std::string_view(item.GetName());
};

/// How an owner gives out its items.
template <class T>
struct CollectionSource {
    const char* Noun;  ///< What messages call an item.
    std::size_t (*Count)(const void* owner);
    T (*At)(const std::shared_ptr<void>& owner, std::size_t index);
    /// Changes when an item does. Null if items are only ever appended.
    std::uint64_t (*Version)(const void* owner) = nullptr;
};

}  // namespace detail

/// A live, read-only view of handles that something else owns. It keeps that owner alive, and belongs to its thread.
/// A search by name or by item looks at each in turn.
template <class T>
class Collection {
public:
    /// XNA's enumerator. It visits the items that there were when it was made. If one of those changes, as a mesh's
    /// effects can, its next use throws InvalidOperationException.
    class Enumerator {
    public:
        explicit Enumerator(const Collection& items)
            : owner_(items.owner_), source_(items.source_), count_(items.size()), version_(GetVersion()) {}

        bool MoveNext() {
            CheckUnchanged();
            if (next_ <= count_) ++next_;
            return next_ <= count_;
        }

        /// Throws InvalidOperationException before the first item and after the last.
        T GetCurrent() const {
            CheckUnchanged();
            if (next_ == 0 || next_ > count_) throw InvalidOperationException("The enumerator is not at an item.");
            return source_->At(owner_, next_ - 1);
        }

        void Reset() {
            CheckUnchanged();
            next_ = 0;
        }

    private:
        std::uint64_t GetVersion() const { return source_->Version != nullptr ? source_->Version(owner_.get()) : 0; }

        void CheckUnchanged() const {
            if (GetVersion() == version_) return;
            throw InvalidOperationException("The " + std::string(source_->Noun) + "s changed during a loop over them.");
        }

        std::shared_ptr<void> owner_;
        const detail::CollectionSource<T>* source_;
        std::size_t count_;
        std::uint64_t version_;
        std::size_t next_ = 0;
    };

    /// An Enumerator for range-for.
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        /// The end.
        Iterator() = default;
        explicit Iterator(const Collection& items) : enumerator_(items) { ++*this; }

        T operator*() const { return enumerator_.value().GetCurrent(); }
        Iterator& operator++() {
            position_ = enumerator_.value().MoveNext() ? position_ + 1 : 0;
            return *this;
        }
        Iterator operator++(int) {
            Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return position_ == other.position_; }

    private:
        std::optional<Enumerator> enumerator_;
        std::size_t position_ = 0;  // From 1, and 0 at the end.
    };

    /// For the library. `source` must be static.
    Collection(std::shared_ptr<void> owner, const detail::CollectionSource<T>& source)
        : owner_(std::move(owner)), source_(&source) {}
    // Declared so that a move copies, which leaves no collection without its owner.
    Collection(const Collection&) = default;
    Collection& operator=(const Collection&) = default;

    std::size_t size() const { return source_->Count(owner_.get()); }
    bool empty() const { return size() == 0; }
    int GetCount() const { return static_cast<int>(size()); }
    Iterator begin() const { return Iterator(*this); }
    Iterator end() const { return {}; }
    Enumerator GetEnumerator() const { return Enumerator(*this); }

    /// Where this very object is, or -1.
    int IndexOf(const T& item) const {
        for (std::size_t index = 0, count = size(); index < count; ++index) {
            if (source_->At(owner_, index) == item) return static_cast<int>(index);
        }
        return -1;
    }
    bool Contains(const T& item) const { return IndexOf(item) >= 0; }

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
    T operator[](std::string_view name) const requires detail::Named<T> {
        if (std::optional<T> item = Find(name)) return *item;
        throw KeyNotFoundException("No " + std::string(source_->Noun) + " is named \"" + std::string(name) + "\".");
    }

    /// The first item with exactly this name, if any. Throws ArgumentNullException if the name is empty.
    std::optional<T> Find(std::string_view name) const requires detail::Named<T> {
        if (name.empty()) throw ArgumentNullException("The " + std::string(source_->Noun) + " name is empty.");
        for (std::size_t index = 0, count = size(); index < count; ++index) {
            T item = source_->At(owner_, index);
            if (item.GetName() == name) return item;
        }
        return std::nullopt;
    }

    /// XNA's form of Find. On a miss `value` becomes null.
    bool TryGetValue(std::string_view name, T& value) const requires detail::Named<T> {
        const std::optional<T> item = Find(name);
        value = item.value_or(T());
        return item.has_value();
    }

private:
    std::shared_ptr<void> owner_;
    const detail::CollectionSource<T>* source_;
};

}  // namespace maquette
