#include "maquette/asset/tag_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <type_traits>

#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

template <class Value>
constexpr bool FitsInPlace = std::is_trivially_copyable_v<Value> && sizeof(Value) <= 16;

bool IsNumeric(const TagValue& value) {
    return value.GetKind() == TagKind::Number || value.GetKind() == TagKind::Integer;
}

}  // namespace

std::string_view ToString(TagKind kind) {
    constexpr std::string_view names[] = {
        "null",         "a bool",       "an integer", "a number", "a string",       "a Vector2",         "a Vector3",
        "a Vector4",    "a Quaternion", "a Matrix",   "a Color",  "a bounding box", "a bounding sphere", "a list",
        "a dictionary", "an image",     "an object"};
    const auto index = static_cast<std::size_t>(kind);
    return index < std::size(names) ? names[index] : "of no known kind";
}

template <class Value>
void TagValue::Store(TagKind kind, Value value) {
    kind_ = kind;
    if constexpr (FitsInPlace<Value>) {
        std::memcpy(small_.data(), &value, sizeof value);
    } else {
        large_ = std::make_shared<Value>(std::move(value));
    }
}

template <class Value>
decltype(auto) TagValue::Read(TagKind kind) const {
    if (kind_ != kind) {
        throw InvalidOperationException(fmt::format("The tag is {}, not {}.", ToString(kind_), ToString(kind)));
    }
    if constexpr (FitsInPlace<Value>) {
        std::array<std::byte, sizeof(Value)> bytes;
        std::copy_n(small_.begin(), bytes.size(), bytes.begin());
        return std::bit_cast<Value>(bytes);
    } else {
        return *static_cast<const Value*>(large_.get());
    }
}

template <class Vector>
Vector TagValue::ReadVector(TagKind kind) const {
    std::array<float, sizeof(Vector) / sizeof(float)> numbers{};
    if (kind_ != TagKind::List || GetList().size() != numbers.size() || !std::ranges::all_of(GetList(), IsNumeric)) {
        return Read<Vector>(kind);
    }
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        numbers[index] = static_cast<float>(GetList()[index].GetNumber());
    }
    return std::bit_cast<Vector>(numbers);
}

TagValue::TagValue(TagKind kind, std::int64_t whole) { Store(kind, whole); }
TagValue::TagValue(double value) { Store(TagKind::Number, value); }
TagValue::TagValue(const char* text) {
    if (text != nullptr) Store(TagKind::String, std::string(text));
}
TagValue::TagValue(std::string text) { Store(TagKind::String, std::move(text)); }
TagValue::TagValue(const Vector2& value) { Store(TagKind::Vector2, value); }
TagValue::TagValue(const Vector3& value) { Store(TagKind::Vector3, value); }
TagValue::TagValue(const Vector4& value) { Store(TagKind::Vector4, value); }
TagValue::TagValue(const Quaternion& value) { Store(TagKind::Quaternion, value); }
TagValue::TagValue(const Matrix& value) { Store(TagKind::Matrix, value); }
TagValue::TagValue(const Color& value) { Store(TagKind::Color, value); }
TagValue::TagValue(const BoundingBox& value) { Store(TagKind::BoundingBox, value); }
TagValue::TagValue(const BoundingSphere& value) { Store(TagKind::BoundingSphere, value); }

TagValue TagValue::FromList(std::vector<TagValue> items) {
    TagValue list;
    list.Store(TagKind::List, std::move(items));
    return list;
}

TagValue TagValue::FromTags(std::vector<Tag> tags) {
    std::vector<Tag> distinct;
    distinct.reserve(tags.size());  // The map views the names, so they must not move.
    std::map<std::string_view, Tag*> byName;
    for (Tag& tag : tags) {
        if (const auto earlier = byName.find(tag.Name); earlier != byName.end()) {
            earlier->second->Value = std::move(tag.Value);
        } else {
            Tag& added = distinct.emplace_back(std::move(tag));
            byName.emplace(added.Name, &added);
        }
    }
    TagValue dictionary;
    dictionary.Store(TagKind::Dictionary, std::move(distinct));
    return dictionary;
}

TagValue TagValue::FromObject(std::any object) {
    TagValue value;
    value.Store(TagKind::Object, std::move(object));
    return value;
}

bool TagValue::operator==(const TagValue& other) const {
    if (kind_ != other.kind_) return false;
    if (large_ == other.large_) return small_ == other.small_;
    switch (kind_) {
        case TagKind::String: return GetString() == other.GetString();
        case TagKind::Matrix: return GetMatrix() == other.GetMatrix();
        case TagKind::BoundingBox: return GetBoundingBox() == other.GetBoundingBox();
        case TagKind::List: return std::ranges::equal(GetList(), other.GetList());
        case TagKind::Dictionary: return std::ranges::equal(GetTags(), other.GetTags());
        default: return false;
    }
}

bool TagValue::GetBool() const { return Read<std::int64_t>(TagKind::Bool) != 0; }
std::int64_t TagValue::GetInteger() const { return Read<std::int64_t>(TagKind::Integer); }
double TagValue::GetNumber() const {
    return kind_ == TagKind::Integer ? static_cast<double>(GetInteger()) : Read<double>(TagKind::Number);
}
Vector2 TagValue::GetVector2() const { return ReadVector<Vector2>(TagKind::Vector2); }
Vector3 TagValue::GetVector3() const { return ReadVector<Vector3>(TagKind::Vector3); }
Vector4 TagValue::GetVector4() const { return ReadVector<Vector4>(TagKind::Vector4); }
Quaternion TagValue::GetQuaternion() const { return ReadVector<Quaternion>(TagKind::Quaternion); }
Matrix TagValue::GetMatrix() const { return ReadVector<Matrix>(TagKind::Matrix); }
Color TagValue::GetColor() const { return Read<Color>(TagKind::Color); }
BoundingBox TagValue::GetBoundingBox() const { return Read<BoundingBox>(TagKind::BoundingBox); }
BoundingSphere TagValue::GetBoundingSphere() const { return Read<BoundingSphere>(TagKind::BoundingSphere); }
int TagValue::GetImage() const { return static_cast<int>(Read<std::int64_t>(TagKind::Image)); }
const std::string& TagValue::GetString() const { return Read<std::string>(TagKind::String); }
const std::any& TagValue::GetObject() const { return Read<std::any>(TagKind::Object); }
std::span<const TagValue> TagValue::GetList() const { return Read<std::vector<TagValue>>(TagKind::List); }

std::span<const Tag> TagValue::GetTags() const {
    if (IsNull()) return {};
    return Read<std::vector<Tag>>(TagKind::Dictionary);
}

const TagValue* TagValue::Find(std::string_view name) const {
    if (kind_ != TagKind::Dictionary) return nullptr;
    for (const Tag& tag : GetTags()) {
        if (tag.Name == name) return &tag.Value;
    }
    return nullptr;
}

const TagValue& TagValue::operator[](std::string_view name) const {
    const TagValue* value = Find(name);
    if (value == nullptr) throw KeyNotFoundException(fmt::format("There is no tag named \"{}\".", name));
    return *value;
}

}  // namespace maquette
