#include "formats/xnb/tag_binder.hpp"

#include <algorithm>
#include <utility>

#include "formats/xnb/object_reader.hpp"

namespace maquette::formats::xnb {

TagBinder::Bound TagBinder::Walk(const TagValue& value, std::uint32_t depth, const Place& place) {
    CheckDepth(depth, place);
    if (const auto* reference = FindObject<SharedReference>(value)) return WalkShared(reference->Id, depth, place);
    if (FindObject<Resource>(value) != nullptr) {
        context_.Warn("tag-dropped", place, "a tag holds a buffer or an effect, which reads as null");
        return {};
    }
    std::uint32_t height = 0;
    const auto bind = [&](TagValue& item) {
        Bound bound = Walk(item, depth + 1, place);
        item = std::move(bound.Value);
        height = std::max(height, bound.Height + 1);
    };
    if (value.GetKind() == TagKind::List) {
        std::vector<TagValue> items(value.GetList().begin(), value.GetList().end());
        for (TagValue& item : items) bind(item);
        return {TagValue::FromList(std::move(items)), height};
    }
    if (value.GetKind() == TagKind::Dictionary) {
        std::vector<Tag> tags(value.GetTags().begin(), value.GetTags().end());
        for (Tag& tag : tags) bind(tag.Value);
        return {TagValue::FromTags(std::move(tags)), height};
    }
    return {value};
}

TagBinder::Bound TagBinder::WalkShared(std::uint32_t id, std::uint32_t depth, const Place& place) {
    Entry& entry = entries_[id];
    if (!std::exchange(entry.IsStarted, true)) {
        entry.Result = Walk(shared_[id], depth + 1, place);
        ++entry.Result.Height;
        entry.IsDone = true;
    }
    if (!entry.IsDone) {
        context_.Warn("tag-dropped", place, "shared resource {} holds itself; the inner reference reads as null", id);
        return {};
    }
    CheckDepth(depth + entry.Result.Height, place);
    return entry.Result;
}

void TagBinder::CheckDepth(std::uint32_t depth, const Place& place) const {
    const std::uint32_t deepest = GetDeepestNesting(context_.GetLimits());
    if (depth > deepest)
        context_.Fail("limit-exceeded", place, "tags nest more than {} deep (Limits::MaxNesting)", deepest);
}

}  // namespace maquette::formats::xnb
