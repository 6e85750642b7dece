#pragma once

// A compiled parameter's numbers in a block of constants.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "effects/parameter_values.hpp"
#include "fx/compiled_effect.hpp"

namespace maquette::fx {

/// A parameter that is no array counts as one.
inline std::size_t CountElements(const Parameter& parameter) { return std::max(parameter.ElementCount, 1U); }

/// Where an element starts. `base` is where the struct that holds the parameter does.
inline std::size_t LocateElement(const Parameter& parameter, std::size_t element, std::size_t base = 0) {
    return base + parameter.Offset + element * parameter.ElementStride;
}

inline bool IsTexture(const Parameter& parameter) { return parameter.Type >= EffectParameterType::Texture; }

detail::ParameterShape GetShape(const Parameter& parameter);

/// The first with this one's name and shape, or null. Arrays may differ in length, and structs in their members.
const Parameter* FindCounterpart(const Parameter& parameter, std::span<const Parameter> others);

// `element` starts at one of the parameter's elements.

/// What the parameter has no room for is the identity's.
detail::Components ReadComponents(const Parameter& parameter, const std::byte* element);
void WriteComponents(const Parameter& parameter, std::byte* element, const detail::Components& components);
/// For a matrix of floats.
Matrix ReadMatrix(const Parameter& parameter, const std::byte* element);
void WriteMatrix(const Parameter& parameter, std::byte* element, const Matrix& matrix);

/// Copies the elements and members that two counterparts share, between the blocks or the structs that hold them.
void CopyNumbers(const Parameter& from, const std::byte* source, const Parameter& to, std::byte* destination);

std::vector<Tag> ToTags(const std::vector<Annotation>& annotations);
detail::AnnotationList ShareAnnotations(const std::vector<Annotation>& annotations);

}  // namespace maquette::fx
