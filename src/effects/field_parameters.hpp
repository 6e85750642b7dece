#pragma once

#include <type_traits>

#include "effects/effect_state.hpp"

namespace maquette::detail {

/// The alternative of ParameterValue that stands for a field.
template <class Field>
using ValueOf = std::conditional_t<std::is_enum_v<Field>, int,
                                   std::conditional_t<std::is_base_of_v<Texture, Field>, Texture, Field>>;

template <class Field>
constexpr ParameterShape ShapeOf() {
    using Class = EffectParameterClass;
    using Type = EffectParameterType;
    if (std::is_same_v<Field, bool>) return {Class::Scalar, Type::Bool, 1, 1};
    if (std::is_same_v<ValueOf<Field>, int>) return {Class::Scalar, Type::Int32, 1, 1};
    if (std::is_same_v<Field, float>) return {Class::Scalar, Type::Single, 1, 1};
    if (std::is_same_v<Field, Matrix>) return {Class::Matrix, Type::Single, 4, 4};
    if (std::is_same_v<Field, Texture2D>) return {Class::Object, Type::Texture2D};
    if (std::is_same_v<Field, TextureCube>) return {Class::Object, Type::TextureCube};
    return {Class::Vector, Type::Single, 1,
            std::is_same_v<Field, Vector2>   ? 2
            : std::is_same_v<Field, Vector3> ? 3
                                             : 4};
}

/// Lists the fields of a built-in effect's state as its parameters.
class FieldParameters {
public:
    /// Throws if a field may not take the value.
    template <class Field>
    using Checker = void (*)(ValueOf<Field>);

    /// Starts with World, View, Projection and Bones, which every built-in effect has.
    explicit FieldParameters(EffectState& owner);

    template <class Field>
    void Add(ParameterLabel label, Field& field, Checker<Field> check = nullptr) {
        list_.push_back(std::make_unique<Parameter<Field>>(owner_, std::move(label), field, check, true));
    }

    void AddBaseColorMap(std::string name, Texture2D& field) {
        Add({std::move(name), "Texture"}, field);
        list_.back()->Role = ParameterRole::BaseColorMap;
    }

    ParameterList Take() { return std::move(list_); }

private:
    template <class Field>
    class Parameter final : public ParameterState {
    public:
        Parameter(EffectState& owner, ParameterLabel label, Field& field, Checker<Field> check, bool revises)
            : ParameterState(owner, std::move(label), ShapeOf<Field>()),
              field_(field),
              check_(check),
              revises_(revises) {}

        ParameterValue Get(std::size_t /*element*/) const override { return static_cast<ValueOf<Field>>(field_); }

        void Check(const ParameterValue& value) const override {
            if (check_ != nullptr) check_(std::get<ValueOf<Field>>(value));
        }

        void Set(std::size_t /*element*/, const ParameterValue& value) override {
            Check(value);
            field_ = static_cast<Field>(std::get<ValueOf<Field>>(value));
            if (revises_) ++Owner.Revision;
        }

    private:
        Field& field_;
        Checker<Field> check_;
        bool revises_;
    };

    EffectState& owner_;
    ParameterList list_;
};

}  // namespace maquette::detail
