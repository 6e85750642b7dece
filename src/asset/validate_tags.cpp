#include <algorithm>
#include <unordered_map>

#include "asset/tag_images.hpp"
#include "asset/validation.hpp"

namespace maquette::validation {
namespace {

class TagChecker {
public:
    explicit TagChecker(const ModelData& model) : model_(model) {}

    template <class Item>
    void CheckEach(const char* kind, const std::vector<Item>& items) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (items[index].Tags.IsNull()) continue;
            Subject subject{model_, kind, index};
            if constexpr (requires { items[index].Name; }) subject.Name = items[index].Name;
            Check(subject, items[index].Tags, 0);
        }
    }

    /// Returns how many lists and dictionaries deep the value is. `depth` of them are around it.
    int Check(const Subject& subject, const TagValue& value, int depth) {
        const TagKind kind = value.GetKind();
        if (kind == TagKind::Image) subject.CheckReference("image", value.GetImage(), model_.Images.size());
        if (kind != TagKind::List && kind != TagKind::Dictionary) return 0;

        const auto items = kind == TagKind::List ? value.GetList() : std::span<const TagValue>();
        const auto tags = kind == TagKind::List ? std::span<const Tag>() : value.GetTags();
        int& height = heights_[items.empty() ? static_cast<const void*>(tags.data()) : items.data()];
        if (depth + std::max(height, 1) > DeepestTag) {
            subject.Fail("invalid-tag", "its tags nest more than {} deep", DeepestTag);
        }
        if (height != 0) return height;
        int deepest = 0;
        for (const TagValue& item : items) deepest = std::max(deepest, Check(subject, item, depth + 1));
        for (const Tag& tag : tags) deepest = std::max(deepest, Check(subject, tag.Value, depth + 1));
        return height = deepest + 1;
    }

private:
    const ModelData& model_;
    std::unordered_map<const void*, int> heights_;  // Copies share their contents, which are walked once.
};

}  // namespace

void CheckTags(const ModelData& model) {
    TagChecker checker(model);
    checker.Check({model}, model.Tags, 0);
    checker.CheckEach("bone", model.Bones);
    checker.CheckEach("mesh", model.Meshes);
    checker.CheckEach("part", model.Parts);
    checker.CheckEach("material", model.Materials);
}

}  // namespace maquette::validation
