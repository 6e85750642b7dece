#include "fx/syntax/constant.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace maquette::fx {
namespace {

std::uint32_t WrapToBits(double number) {
    if (!std::isfinite(number)) return 0;
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(number, 4294967296.0)));
}

std::optional<bool> ApplyTest(std::string_view operation, double left, double right) {
    if (operation == "==") return left == right;
    if (operation == "!=") return left != right;
    if (operation == "<") return left < right;
    if (operation == ">") return left > right;
    if (operation == "<=") return left <= right;
    if (operation == ">=") return left >= right;
    if (operation == "&&") return left != 0 && right != 0;
    if (operation == "||") return left != 0 || right != 0;
    return std::nullopt;
}

double ApplyArithmetic(char operation, double left, double right, bool isFloat) {
    const std::uint32_t a = WrapToBits(left);
    const std::uint32_t b = WrapToBits(right);
    switch (operation) {
        case '+': return left + right;
        case '-': return left - right;
        case '*': return isFloat ? left * right : a * b;
        case '/': return left / right;
        case '%': return std::fmod(left, right);
        case '&': return a & b;
        case '|': return a | b;
        case '^': return a ^ b;
        case '<': return a << (b % 32);
        default: return std::floor(std::ldexp(left, -static_cast<int>(b % 32)));
    }
}

}  // namespace

Type MakeVectorType(BaseType base, std::size_t size) {
    return {base, size == 1 ? TypeForm::Scalar : TypeForm::Vector, 1, static_cast<int>(size)};
}

double ConvertNumber(double number, BaseType base) {
    if (base == BaseType::Bool) return number != 0 ? 1 : 0;
    if (base == BaseType::Int) return static_cast<std::int32_t>(WrapToBits(number));
    return base == BaseType::Uint ? WrapToBits(number) : number;
}

std::size_t ClampIndex(double index, std::size_t count) {
    return index > 0 ? static_cast<std::size_t>(std::min(index, static_cast<double>(count - 1))) : 0;
}

BaseType Promote(BaseType left, BaseType right) { return std::max({left, right, BaseType::Int}); }

BaseType GetResultBase(std::string_view operation, BaseType base) {
    return ApplyTest(operation, 0, 0).has_value() ? BaseType::Bool : base;
}

double ApplyOperator(std::string_view operation, double left, double right, BaseType base) {
    left = ConvertNumber(left, base);
    right = ConvertNumber(right, base);
    if (const std::optional<bool> result = ApplyTest(operation, left, right)) return *result ? 1 : 0;
    return ConvertNumber(ApplyArithmetic(operation[0], left, right, base == BaseType::Float), base);
}

std::optional<Constant> Reshape(const Constant& value, const Type& type) {
    const auto rows = static_cast<std::size_t>(type.Rows);
    const auto columns = static_cast<std::size_t>(type.Columns);
    const std::size_t had = value.Numbers.size();
    std::size_t rowStride = columns;
    if (had > 1 && value.Type.Form == TypeForm::Matrix && type.Form == TypeForm::Matrix) {
        if (value.Type.Rows < type.Rows || value.Type.Columns < type.Columns) return std::nullopt;
        rowStride = static_cast<std::size_t>(value.Type.Columns);
    } else if (had > 1 && had < rows * columns) {
        return std::nullopt;
    }
    Constant result{type, {}};
    for (std::size_t at = 0; at < rows * columns; ++at) {
        const double number = value.Numbers[had == 1 ? 0 : at / columns * rowStride + at % columns];
        result.Numbers.push_back(ConvertNumber(number, type.Base));
    }
    return result;
}

bool Unify(std::span<Constant> values) {
    Type shape;
    for (const Constant& value : values) {
        if (!value.IsPlain()) return false;
        if (value.Numbers.size() == 1) continue;
        if (shape.Form == TypeForm::Scalar) shape = value.Type;
        if (shape.Form != value.Type.Form) return false;
        shape.Rows = std::min(shape.Rows, value.Type.Rows);
        shape.Columns = std::min(shape.Columns, value.Type.Columns);
    }
    for (Constant& value : values) {
        shape.Base = value.Type.Base;
        value = *Reshape(value, shape);
    }
    return true;
}

}  // namespace maquette::fx
