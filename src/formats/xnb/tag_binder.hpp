#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/load_context.hpp"
#include "maquette/asset/tag_value.hpp"

namespace maquette::formats::xnb {

/// Finishes the values that an ObjectReader gave: puts shared resources in their places, and leaves out what no tag
/// can hold.
class TagBinder {
public:
    /// Borrows both. `shared` is by id.
    TagBinder(LoadContext& context, std::span<const TagValue> shared)
        : context_(context), shared_(shared), entries_(shared.size()) {}

    TagValue Bind(const TagValue& value, const Place& place) { return Walk(value, 0, place).Value; }

private:
    struct Bound {
        TagValue Value;
        std::uint32_t Height = 0;  ///< How many collections and references deep it is.
    };

    struct Entry {
        Bound Result;
        bool IsStarted = false;
        bool IsDone = false;
    };

    Bound Walk(const TagValue& value, std::uint32_t depth, const Place& place);
    Bound WalkShared(std::uint32_t id, std::uint32_t depth, const Place& place);
    void CheckDepth(std::uint32_t depth, const Place& place) const;

    LoadContext& context_;
    std::span<const TagValue> shared_;
    std::vector<Entry> entries_;
};

}  // namespace maquette::formats::xnb
