#pragma once

#include <unordered_set>
#include <vector>

#include "maquette/asset/tag_value.hpp"

namespace maquette {

/// How deep a valid model's lists and dictionaries may nest. Comparing, writing and destroying a tag all recurse.
inline constexpr int DeepestTag = 512;

/// The same for a list or a dictionary and all its copies. Null for an empty one, and for any other value.
inline const void* IdentifyContents(const TagValue& value) {
    if (value.GetKind() == TagKind::List && !value.GetList().empty()) return value.GetList().data();
    if (value.GetKind() == TagKind::Dictionary && !value.GetTags().empty()) return value.GetTags().data();
    return nullptr;
}

/// Finds the images in tags, at any depth. It looks once into what several of them share.
class TagImageFinder {
public:
    /// Calls `visit` with each image's index. The tags must outlast the finder.
    template <class Visit>
    void Find(const TagValue& tags, const Visit& visit) {
        std::vector<const TagValue*> pending;
        const auto meet = [&](const TagValue& value) {
            if (value.GetKind() == TagKind::Image) visit(value.GetImage());
            const void* contents = IdentifyContents(value);
            if (contents != nullptr && met_.insert(contents).second) pending.push_back(&value);
        };
        meet(tags);
        while (!pending.empty()) {
            const TagValue& value = *pending.back();
            pending.pop_back();
            if (value.GetKind() == TagKind::List) {
                for (const TagValue& item : value.GetList()) meet(item);
            } else {
                for (const Tag& tag : value.GetTags()) meet(tag.Value);
            }
        }
    }

private:
    std::unordered_set<const void*> met_;
};

}  // namespace maquette
