#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "maquette/effects/effect.hpp"
#include "maquette/math/color.hpp"

namespace maquette {

namespace detail {
class ParameterLoan;
}

/// Named values for one draw, whatever effects it uses: `{{"Tint", Color::Red}, {"Gain", 0.5F}}`.
///
/// A value goes to the first parameter that has its name as a semantic, in any case, or else to the one with exactly
/// that name. An effect with neither ignores it. The draw throws what EffectParameter::SetValue would, and leaves each
/// effect's own values as they were.
///
/// Keep a set and change its values: from its second draw it then allocates nothing and looks up no name.
class RenderParameters {
public:
    /// Arrays are copied. A Color fits a float3 or a float4.
    using Value =
        std::variant<bool, int, float, Vector2, Vector3, Vector4, Quaternion, Color, Matrix, Texture,
                     std::span<const int>, std::span<const float>, std::span<const Vector2>, std::span<const Vector3>,
                     std::span<const Vector4>, std::span<const Quaternion>, std::span<const Matrix>>;

    RenderParameters() = default;
    RenderParameters(std::initializer_list<std::pair<std::string_view, Value>> values);

    /// Adds a value, or replaces the one with exactly this name. Throws ArgumentNullException for an empty name.
    RenderParameters& Set(std::string_view name, const Value& value);
    /// Whether there was such a value.
    bool Remove(std::string_view name);
    bool Contains(std::string_view name) const;
    std::size_t size() const { return values_.size(); }
    bool empty() const { return values_.empty(); }

    /// Makes these the effect's own values, for good. A call that throws changes nothing.
    void ApplyTo(const Effect& effect) const;

private:
    friend class detail::ParameterLoan;

    using Stored = std::variant<bool, int, float, Vector2, Vector3, Vector4, Quaternion, Color, Matrix, Texture,
                                std::vector<int>, std::vector<float>, std::vector<Vector2>, std::vector<Vector3>,
                                std::vector<Vector4>, std::vector<Quaternion>, std::vector<Matrix>>;

    /// The position of a name, or size().
    std::size_t Find(std::string_view name) const;

    // Replaced and never changed, so that an effect can tell by its address that it has bound these names before.
    std::shared_ptr<const std::vector<std::string>> names_;
    std::vector<Stored> values_;
};

}  // namespace maquette
