// The part of JsonValue that reads any value as a tag.

#include <charconv>
#include <utility>
#include <vector>

#include "formats/json/json_text.hpp"
#include "formats/json/json_value.hpp"

namespace maquette::formats::json {

TagValue JsonValue::GetTag() {
    GetContext().Spend(1, sizeof(Tag), {"extras"});
    const char first = GetFirstCharacter();
    if (first == '"') return GetAnyString();
    if (first == '{') {
        std::vector<Tag> tags;
        ForEachMember<true>([&](std::string_view key, JsonValue& member) {
            tags.push_back({std::string(key), member.GetTag()});
        });
        return TagValue::FromTags(std::move(tags));
    }
    if (first == '[') {
        std::vector<TagValue> items;
        ForEachElement([&](JsonValue& element) { items.push_back(element.GetTag()); });
        return TagValue::FromList(std::move(items));
    }

    Skip();  // Refuses punctuation where a value should be.
    const std::string_view token = GetToken();
    if (token == "null") return {};
    if (token == "true" || token == "false") return token == "true";
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), whole);
    if (error == std::errc() && end == token.data() + token.size()) return whole;
    if (double number = 0; TryGetDouble(number)) return number;
    return std::string(token);
}

std::string JsonValue::GetAnyString() {
    const std::string_view token = GetToken();
    std::string_view text;
    if (value_.get_string().get(text)) return std::string(token.substr(1, token.size() - 2));
    SplitText uri = source_->Original->RestoreUri(text);
    GetContext().Spend(uri.Payload.size(), 1, {"extras"});
    return std::move(uri.Text.append(uri.Payload));
}

}  // namespace maquette::formats::json
