#include "fx/runtime/parameter_layout.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <memory>

namespace maquette::fx {
namespace {

/// Calls `visit` with each number's place among four rows of four, and its offset in an element.
template <class Visit>
void ForEachNumber(const Parameter& parameter, const Visit& visit) {
    const auto rows = static_cast<std::size_t>(parameter.Rows);
    const auto columns = static_cast<std::size_t>(parameter.Columns);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            visit(row * 4 + column, row * parameter.RowStride + column * parameter.ColumnStride);
        }
    }
}

template <class Number>
double LoadNumber(const std::byte* bytes) {
    Number number = 0;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

template <class Number>
void StoreNumber(std::byte* bytes, Number number) {
    std::memcpy(bytes, &number, sizeof number);
}

}  // namespace

detail::ParameterShape GetShape(const Parameter& parameter) {
    return {parameter.Class, parameter.Type, parameter.Rows, parameter.Columns, parameter.ElementCount > 0, true};
}

const Parameter* FindCounterpart(const Parameter& parameter, std::span<const Parameter> others) {
    for (const Parameter& other : others) {
        if (other.Name == parameter.Name && GetShape(other) == GetShape(parameter)) return &other;
    }
    return nullptr;
}

detail::Components ReadComponents(const Parameter& parameter, const std::byte* element) {
    detail::Components components = detail::IdentityComponents;
    const auto load = parameter.Type == EffectParameterType::Single ? LoadNumber<float> : LoadNumber<int>;
    ForEachNumber(parameter,
                  [&](std::size_t place, std::size_t offset) { components[place] = load(element + offset); });
    return components;
}

void WriteComponents(const Parameter& parameter, std::byte* element, const detail::Components& components) {
    ForEachNumber(parameter, [&](std::size_t place, std::size_t offset) {
        if (parameter.Type == EffectParameterType::Single) {
            StoreNumber(element + offset, detail::ConvertNumber<float>(components[place]));
        } else if (parameter.Type == EffectParameterType::Bool) {
            StoreNumber(element + offset, components[place] != 0 ? 1 : 0);
        } else {
            StoreNumber(element + offset, detail::ConvertNumber<int>(components[place]));
        }
    });
}

Matrix ReadMatrix(const Parameter& parameter, const std::byte* element) {
    return std::get<Matrix>(detail::Assemble(GetShape(parameter), ReadComponents(parameter, element)));
}

void WriteMatrix(const Parameter& parameter, std::byte* element, const Matrix& matrix) {
    const auto numbers = std::bit_cast<std::array<float, 16>>(matrix);
    ForEachNumber(parameter,
                  [&](std::size_t place, std::size_t offset) { StoreNumber(element + offset, numbers[place]); });
}

void CopyNumbers(const Parameter& from, const std::byte* source, const Parameter& to, std::byte* destination) {
    for (std::size_t element = 0; element < std::min(CountElements(from), CountElements(to)); ++element) {
        const std::byte* before = source + LocateElement(from, element);
        std::byte* after = destination + LocateElement(to, element);
        WriteComponents(to, after, ReadComponents(from, before));
        for (const Parameter& member : to.Members) {
            if (const Parameter* old = FindCounterpart(member, from.Members)) CopyNumbers(*old, before, member, after);
        }
    }
}

std::vector<Tag> ToTags(const std::vector<Annotation>& annotations) {
    std::vector<Tag> tags;
    tags.reserve(annotations.size());
    for (const Annotation& annotation : annotations) tags.push_back({annotation.Name, annotation.Value});
    return tags;
}

detail::AnnotationList ShareAnnotations(const std::vector<Annotation>& annotations) {
    return annotations.empty() ? nullptr : std::make_shared<std::vector<Tag>>(ToTags(annotations));
}

}  // namespace maquette::fx
