#include "fx/effect/constant_block.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "fx/syntax/constant.hpp"

namespace maquette::fx {
namespace {

constexpr std::uint32_t NumberBytes = 4;
constexpr std::uint32_t RegisterBytes = 16;

std::uint32_t RoundUpBytes(std::uint32_t bytes, std::uint32_t step) { return (bytes + step - 1) / step * step; }

/// Gives the size of one scalar, vector or matrix.
std::uint32_t ShapeNumbers(const Variable& variable, Parameter& parameter) {
    const Type& type = variable.Type;
    parameter.Type = type.Base == BaseType::Float ? EffectParameterType::Single : EffectParameterType::Int32;
    if (type.Base == BaseType::Bool) parameter.Type = EffectParameterType::Bool;
    parameter.Rows = type.Rows;
    parameter.Columns = type.Columns;
    parameter.RowStride = RegisterBytes;
    parameter.ColumnStride = NumberBytes;
    if (type.Form != TypeForm::Matrix) {
        parameter.Class = type.Columns == 1 ? EffectParameterClass::Scalar : EffectParameterClass::Vector;
        return NumberBytes * static_cast<std::uint32_t>(type.Columns);
    }
    parameter.Class = EffectParameterClass::Matrix;
    if (variable.Modifiers.RowMajor) return RegisterBytes * static_cast<std::uint32_t>(type.Rows);
    parameter.RowStride = NumberBytes;
    parameter.ColumnStride = RegisterBytes;
    return RegisterBytes * static_cast<std::uint32_t>(type.Columns);
}

/// Calls `visit(offset, base)` for each number.
template <class Visit>
void VisitNumbers(const Parameter& parameter, const Type& type, const Tree& tree, std::size_t start,
                  const Visit& visit) {
    for (std::uint64_t element = 0; element < CountElements(type); ++element) {
        const std::size_t first = start + parameter.Offset + element * parameter.ElementStride;
        for (std::size_t index = 0; index < parameter.Members.size(); ++index) {
            const Variable& member = tree.Structs[static_cast<std::size_t>(type.Struct)].Members[index];
            VisitNumbers(parameter.Members[index], member.Type, tree, first, visit);
        }
        for (std::size_t row = 0; row < static_cast<std::size_t>(parameter.Rows); ++row) {
            for (std::size_t column = 0; column < static_cast<std::size_t>(parameter.Columns); ++column) {
                visit(first + row * parameter.RowStride + column * parameter.ColumnStride, type.Base);
            }
        }
    }
}

}  // namespace

Parameter PlaceVariable(const Variable& variable, std::uint32_t& end, const Tree& tree, const SourceFiles& sources,
                        Budget& budget) {
    constexpr std::uint64_t copies = 4;
    budget.Spend(copies * (sizeof(Parameter) + variable.Name.size() + variable.Semantic.size()), variable.At);
    const Type& type = variable.Type;
    Parameter parameter;
    parameter.Name = variable.Name;
    parameter.Semantic = variable.Semantic;
    parameter.At = variable.At;
    std::uint32_t size = 0;
    if (type.Base == BaseType::Struct) {
        parameter.Class = EffectParameterClass::Struct;
        parameter.Type = EffectParameterType::Void;
        for (const Variable& member : tree.Structs[static_cast<std::size_t>(type.Struct)].Members) {
            parameter.Members.push_back(PlaceVariable(member, size, tree, sources, budget));
        }
        size = RoundUpBytes(size, RegisterBytes);
    } else if (type.IsNumeric()) {
        size = ShapeNumbers(variable, parameter);
    }
    if (size == 0) {
        sources.Fail("fx-unsupported", variable.At,
                     fmt::format("'{}' holds no numbers, and a struct parameter can hold nothing else", variable.Name));
    }
    std::uint64_t total = size;
    if (!type.Sizes.empty()) {
        size = RoundUpBytes(size, RegisterBytes);
        parameter.ElementCount = static_cast<std::uint32_t>(CountElements(type));
        parameter.ElementStride = size;
        total = CountElements(type) * size;
    }
    parameter.Offset = RoundUpBytes(end, size > 2 * NumberBytes ? RegisterBytes : size);
    if (parameter.Offset + total > MaxConstantBytes) {
        sources.Fail("limit-exceeded", variable.At,
                     fmt::format("with '{}' the parameters take more than {} bytes", variable.Name, MaxConstantBytes));
    }
    end = parameter.Offset + static_cast<std::uint32_t>(total);
    return parameter;
}

double ReadNumber(std::span<const std::byte> constants, std::size_t offset, BaseType base) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &constants[offset], sizeof bits);
    return base == BaseType::Float ? static_cast<double>(std::bit_cast<float>(bits)) : ConvertNumber(bits, base);
}

std::vector<double> ReadNumbers(std::span<const std::byte> constants, const Parameter& parameter, const Type& type,
                                const Tree& tree) {
    std::vector<double> numbers;
    VisitNumbers(parameter, type, tree, 0,
                 [&](std::size_t offset, BaseType base) { numbers.push_back(ReadNumber(constants, offset, base)); });
    return numbers;
}

void WriteNumbers(std::span<std::byte> constants, const Parameter& parameter, const Type& type, const Tree& tree,
                  std::span<const double> numbers) {
    std::size_t next = 0;
    VisitNumbers(parameter, type, tree, 0, [&](std::size_t offset, BaseType base) {
        const double number = numbers[next++];
        const std::uint32_t bits = base == BaseType::Float
                                       ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                       : static_cast<std::uint32_t>(ConvertNumber(number, BaseType::Uint));
        std::memcpy(&constants[offset], &bits, sizeof bits);
    });
}

}  // namespace maquette::fx
