#pragma once

#include <any>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/bounding_sphere.hpp"
#include "maquette/math/color.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector2.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

enum class TagKind : std::uint8_t {
    Null,
    Bool,
    Integer,
    Number,
    String,
    Vector2,
    Vector3,
    Vector4,
    Quaternion,
    Matrix,
    Color,
    BoundingBox,
    BoundingSphere,
    List,
    Dictionary,
    Image,   ///< An index into ModelData::Images.
    Object,  ///< A value of the program's own type, or in a Model the Texture that an Image became.
};

/// Such as "a dictionary", for messages.
std::string_view ToString(TagKind kind);

struct Tag;

/// A value that a file attaches to a piece of a model: glTF's `extras`, or an XNB tag. It is immutable, so any thread
/// may use it, and copies share what it holds. Reading it as another kind than its own throws
/// InvalidOperationException, which names both.
class TagValue {
public:
    TagValue() = default;
    /// A template, so that a pointer is not taken for a bool.
    template <std::same_as<bool> Bool>
    TagValue(Bool value) : TagValue(TagKind::Bool, value ? 1 : 0) {}
    TagValue(int value) : TagValue(TagKind::Integer, value) {}
    TagValue(std::int64_t value) : TagValue(TagKind::Integer, value) {}
    TagValue(double value);
    TagValue(const char* text);
    TagValue(std::string text);
    TagValue(const Vector2& value);
    TagValue(const Vector3& value);
    TagValue(const Vector4& value);
    TagValue(const Quaternion& value);
    TagValue(const Matrix& value);
    TagValue(const Color& value);
    TagValue(const BoundingBox& value);
    TagValue(const BoundingSphere& value);

    static TagValue FromList(std::vector<TagValue> items);
    /// It keeps their order. Of two tags with one name, the later value takes the earlier place.
    static TagValue FromTags(std::vector<Tag> tags);
    static TagValue FromImage(int image) { return {TagKind::Image, image}; }
    static TagValue FromObject(std::any object);

    TagKind GetKind() const { return kind_; }
    bool IsNull() const { return kind_ == TagKind::Null; }
    /// Kinds must agree. An object equals only its copies.
    bool operator==(const TagValue& other) const;

    bool GetBool() const;
    std::int64_t GetInteger() const;
    /// Also reads an integer.
    double GetNumber() const;
    // The vectors also read a list of that many numbers, which is how JSON spells them.
    Vector2 GetVector2() const;
    Vector3 GetVector3() const;
    Vector4 GetVector4() const;
    Quaternion GetQuaternion() const;
    Matrix GetMatrix() const;
    Color GetColor() const;
    BoundingBox GetBoundingBox() const;
    BoundingSphere GetBoundingSphere() const;
    /// An index into ModelData::Images.
    int GetImage() const;

    // What these refer to lasts as long as any copy of this value.

    const std::string& GetString() const;
    const std::any& GetObject() const;
    std::span<const TagValue> GetList() const;
    /// A dictionary's entries. A null value has none.
    std::span<const Tag> GetTags() const;
    /// A null pointer unless this is a dictionary that has the name.
    const TagValue* Find(std::string_view name) const;
    /// Throws KeyNotFoundException.
    const TagValue& operator[](std::string_view name) const;

private:
    TagValue(TagKind kind, std::int64_t whole);

    template <class Value>
    void Store(TagKind kind, Value value);
    template <class Value>
    decltype(auto) Read(TagKind kind) const;
    template <class Vector>
    Vector ReadVector(TagKind kind) const;

    TagKind kind_ = TagKind::Null;
    std::array<std::byte, 16> small_{};  // A value that fits, so that a long list of points is one allocation.
    std::shared_ptr<const void> large_;
};

/// A named value.
struct Tag {
    std::string Name;
    TagValue Value;

    bool operator==(const Tag&) const = default;
};

}  // namespace maquette
