#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "effects/annotation_list.hpp"
#include "maquette/effects/effect_parameter.hpp"

namespace maquette::detail {

class EffectState;

/// One element of a parameter. A matrix of any size is a Matrix.
using ParameterValue = std::variant<bool, int, float, Vector2, Vector3, Vector4, Matrix, Texture, std::string>;

struct ParameterShape {
    EffectParameterClass Class;
    EffectParameterType Type;
    int Rows = 0;
    int Columns = 0;
    bool IsArray = false;
    bool Converts = false;  ///< Whether bools, ints and floats stand for each other.

    bool operator==(const ParameterShape&) const = default;
};

struct ParameterLabel {
    std::string Name;
    std::string Semantic;
};

enum class ParameterRole : std::uint8_t {
    Plain,
    Placement,  ///< A transform or a palette, which a scene always supplies.
    BaseColorMap,
};

class ParameterState;
using ParameterList = std::vector<std::unique_ptr<ParameterState>>;

/// What an EffectParameter refers to: a way to a value that its effect keeps. The handle checks types and indices.
class ParameterState {
public:
    ParameterState(EffectState& owner, ParameterLabel label, const ParameterShape& shape)
        : Owner(owner), Label(std::move(label)), Shape(shape) {}
    virtual ~ParameterState() = default;

    /// 0 unless it is an array.
    virtual std::size_t GetElementCount() const { return 0; }
    /// Comes before the first `count` elements of an array are set, and throws if that is not allowed.
    virtual void PrepareElements(std::size_t /*count*/) {}
    /// A parameter that is no array has only element 0.
    virtual ParameterValue Get(std::size_t element) const = 0;
    /// Throws an Exception for a value of the right type that the effect could not draw with.
    virtual void Check(const ParameterValue& /*value*/) const {}
    /// Counts the change in the owner's Revision, if it is one that counts.
    virtual void Set(std::size_t element, const ParameterValue& value) = 0;
    /// Null unless it is a struct.
    virtual ParameterList* FindMembers(std::size_t /*element*/) { return nullptr; }
    /// Whether it holds a value that was set, where its effect treats those differently from defaults.
    virtual bool IsAssigned() const { return true; }
    virtual void Unassign() {}

    EffectState& Owner;
    ParameterLabel Label;
    const ParameterShape Shape;
    ParameterRole Role = ParameterRole::Plain;
    AnnotationList Annotations;
    /// The states of an array's elements, as far as handles to them were asked for.
    ParameterList Elements;
};

}  // namespace maquette::detail
