#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "maquette/math/matrix.hpp"
#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector2.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette::formats {

/// A JSON value as compact text, which is always valid UTF-8. Larger values are built from finished smaller ones:
///
///     JsonOutput::Object().Set("name", name).Set("children", JsonOutput::ArrayOf(children))
class JsonOutput {
public:
    /// Null.
    JsonOutput() = default;
    /// A byte that is not part of a UTF-8 character is read as Latin-1.
    JsonOutput(std::string_view text);
    JsonOutput(const std::string& text) : JsonOutput(std::string_view(text)) {}
    JsonOutput(const char* text) : JsonOutput(std::string_view(text)) {}
    /// The shortest digits that read back exactly. JSON has no NaN or infinity, so they become null.
    JsonOutput(float number);
    JsonOutput(double number);
    template <std::integral Integer>
    JsonOutput(Integer number) {
        if constexpr (std::same_as<Integer, bool>) {
            text_ = number ? "true" : "false";
        } else {
            text_ = std::to_string(number);
        }
    }
    // Arrays of their components; a matrix from M11 to M44.
    JsonOutput(const Vector2& value);
    JsonOutput(const Vector3& value);
    JsonOutput(const Vector4& value);
    JsonOutput(const Quaternion& value);
    JsonOutput(const Matrix& value);

    static JsonOutput Object() { return FromText("{}"); }
    static JsonOutput Array() { return FromText("[]"); }
    template <class Range>
    static JsonOutput ArrayOf(const Range& items) {
        JsonOutput array = Array();
        for (const auto& item : items) array.Add(item);
        return array;
    }
    /// `text` must be one JSON value.
    static JsonOutput FromText(std::string text);

    /// Appends a member to an object, which must not have one of that name.
    JsonOutput& Set(std::string_view name, const JsonOutput& value);
    /// As Set, but leaves out null and an empty string, array or object.
    JsonOutput& SetUnlessEmpty(std::string_view name, const JsonOutput& value);
    /// Appends an item to an array.
    JsonOutput& Add(const JsonOutput& item);

    /// Whether it is null, or an empty string, array or object.
    bool IsEmpty() const;
    /// How many members or items were appended.
    int GetCount() const { return count_; }
    const std::string& GetText() const { return text_; }

private:
    void Append(std::initializer_list<std::string_view> pieces);

    std::string text_ = "null";
    int count_ = 0;
};

}  // namespace maquette::formats
