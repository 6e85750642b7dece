#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "fx/syntax/constant.hpp"

namespace maquette::fx {
namespace {

/// A function that works on each component alone.
struct Componentwise {
    using Numbers = const std::array<double, 3>&;

    std::string_view Name;
    std::size_t Arguments = 1;
    double (*Apply)(Numbers) = nullptr;
    bool KeepsIntegers = false;
};

double ClampToUnit(double x) { return std::fmin(std::fmax(x, 0), 1); }

double EaseBetween(Componentwise::Numbers x) {
    const double t = ClampToUnit((x[2] - x[0]) / (x[1] - x[0]));
    return t * t * (3 - 2 * t);
}

constexpr auto ComponentwiseFunctions = std::to_array<Componentwise>({
    {"abs", 1, [](Componentwise::Numbers x) { return std::abs(x[0]); }, true},
    {"acos", 1, [](Componentwise::Numbers x) { return std::acos(x[0]); }},
    {"asin", 1, [](Componentwise::Numbers x) { return std::asin(x[0]); }},
    {"atan", 1, [](Componentwise::Numbers x) { return std::atan(x[0]); }},
    {"atan2", 2, [](Componentwise::Numbers x) { return std::atan2(x[0], x[1]); }},
    {"ceil", 1, [](Componentwise::Numbers x) { return std::ceil(x[0]); }},
    {"clamp", 3, [](Componentwise::Numbers x) { return std::fmin(std::fmax(x[0], x[1]), x[2]); }, true},
    {"cos", 1, [](Componentwise::Numbers x) { return std::cos(x[0]); }},
    {"cosh", 1, [](Componentwise::Numbers x) { return std::cosh(x[0]); }},
    {"degrees", 1, [](Componentwise::Numbers x) { return x[0] * 180 / std::numbers::pi; }},
    {"exp", 1, [](Componentwise::Numbers x) { return std::exp(x[0]); }},
    {"exp2", 1, [](Componentwise::Numbers x) { return std::exp2(x[0]); }},
    {"floor", 1, [](Componentwise::Numbers x) { return std::floor(x[0]); }},
    {"fmod", 2, [](Componentwise::Numbers x) { return std::fmod(x[0], x[1]); }},
    {"frac", 1, [](Componentwise::Numbers x) { return x[0] - std::floor(x[0]); }},
    {"ldexp", 2, [](Componentwise::Numbers x) { return x[0] * std::exp2(x[1]); }},
    {"lerp", 3, [](Componentwise::Numbers x) { return x[0] + (x[1] - x[0]) * x[2]; }},
    {"log", 1, [](Componentwise::Numbers x) { return std::log(x[0]); }},
    {"log10", 1, [](Componentwise::Numbers x) { return std::log10(x[0]); }},
    {"log2", 1, [](Componentwise::Numbers x) { return std::log2(x[0]); }},
    {"mad", 3, [](Componentwise::Numbers x) { return x[0] * x[1] + x[2]; }, true},
    {"max", 2, [](Componentwise::Numbers x) { return std::fmax(x[0], x[1]); }, true},
    {"min", 2, [](Componentwise::Numbers x) { return std::fmin(x[0], x[1]); }, true},
    {"pow", 2, [](Componentwise::Numbers x) { return std::pow(x[0], x[1]); }},
    {"radians", 1, [](Componentwise::Numbers x) { return x[0] * std::numbers::pi / 180; }},
    {"rcp", 1, [](Componentwise::Numbers x) { return 1 / x[0]; }},
    {"round", 1, [](Componentwise::Numbers x) { return std::nearbyint(x[0]); }},
    {"rsqrt", 1, [](Componentwise::Numbers x) { return 1 / std::sqrt(x[0]); }},
    {"saturate", 1, [](Componentwise::Numbers x) { return ClampToUnit(x[0]); }},
    {"sign", 1, [](Componentwise::Numbers x) { return x[0] == 0 ? 0 : std::copysign(1.0, x[0]); }, true},
    {"sin", 1, [](Componentwise::Numbers x) { return std::sin(x[0]); }},
    {"sinh", 1, [](Componentwise::Numbers x) { return std::sinh(x[0]); }},
    {"smoothstep", 3, EaseBetween},
    {"sqrt", 1, [](Componentwise::Numbers x) { return std::sqrt(x[0]); }},
    {"step", 2, [](Componentwise::Numbers x) { return x[1] >= x[0] ? 1.0 : 0.0; }},
    {"tan", 1, [](Componentwise::Numbers x) { return std::tan(x[0]); }},
    {"tanh", 1, [](Componentwise::Numbers x) { return std::tanh(x[0]); }},
    {"trunc", 1, [](Componentwise::Numbers x) { return std::trunc(x[0]); }},
});

Constant ApplyToComponents(const Componentwise& function, std::span<const Constant> arguments) {
    Constant result = arguments[0];
    if (!function.KeepsIntegers) result.Type.Base = BaseType::Float;
    for (const Constant& argument : arguments) result.Type.Base = Promote(result.Type.Base, argument.Type.Base);
    for (std::size_t at = 0; at < result.Numbers.size(); ++at) {
        std::array<double, 3> numbers{};
        for (std::size_t index = 0; index < arguments.size(); ++index) numbers[index] = arguments[index].Numbers[at];
        result.Numbers[at] = ConvertNumber(function.Apply(numbers), result.Type.Base);
    }
    return result;
}

double DotConstants(const Constant& left, const Constant& right) {
    return std::inner_product(left.Numbers.begin(), left.Numbers.end(), right.Numbers.begin(), 0.0);
}

Constant MakeScalar(BaseType base, double number) { return {MakeVectorType(base, 1), {number}}; }

Constant MakeFloats(std::vector<double> numbers) {
    const std::size_t size = numbers.size();
    return {MakeVectorType(BaseType::Float, size), std::move(numbers)};
}

std::optional<Constant> CallWithOne(std::string_view name, Constant value) {
    const auto isTrue = [](double number) { return number != 0; };
    if (name == "any") return MakeScalar(BaseType::Bool, std::ranges::any_of(value.Numbers, isTrue) ? 1 : 0);
    if (name == "all") return MakeScalar(BaseType::Bool, std::ranges::all_of(value.Numbers, isTrue) ? 1 : 0);
    if (value.Type.Form == TypeForm::Matrix) {
        if (name != "transpose") return std::nullopt;
        Constant turned = value;
        std::swap(turned.Type.Rows, turned.Type.Columns);
        const auto rows = static_cast<std::size_t>(value.Type.Rows);
        const auto columns = static_cast<std::size_t>(value.Type.Columns);
        for (std::size_t at = 0; at < rows * columns; ++at)
            turned.Numbers[at % columns * rows + at / columns] = value.Numbers[at];
        return turned;
    }
    const double length = std::sqrt(DotConstants(value, value));
    if (name == "length") return MakeFloats({length});
    if (name != "normalize") return std::nullopt;
    for (double& number : value.Numbers) number /= length;
    return MakeFloats(std::move(value.Numbers));
}

std::optional<Constant> CallWithTwoVectors(std::string_view name, const Constant& left, const Constant& right) {
    const std::vector<double>& a = left.Numbers;
    const std::vector<double>& b = right.Numbers;
    const double dot = DotConstants(left, right);
    if (name == "dot" || name == "mul") return MakeFloats({dot});
    if (name == "cross" && a.size() == 3) {
        return MakeFloats({a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]});
    }
    if (name != "distance" && name != "reflect") return std::nullopt;
    Constant result = MakeFloats(a);
    for (std::size_t at = 0; at < a.size(); ++at) result.Numbers[at] -= name == "reflect" ? 2 * dot * b[at] : b[at];
    return name == "reflect" ? result : CallWithOne("length", result);
}

/// At least one is a matrix. A vector is a row on the left, and a column on the right.
Constant MultiplyConstants(const Constant& left, const Constant& right) {
    const bool isColumn = right.Type.Form == TypeForm::Vector;
    const auto rows = static_cast<std::size_t>(left.Type.Rows);
    const auto columns = static_cast<std::size_t>(isColumn ? 1 : right.Type.Columns);
    const auto stride = static_cast<std::size_t>(left.Type.Columns);
    Constant product = MakeFloats(std::vector<double>(rows * columns));
    for (std::size_t at = 0; at < rows * columns; ++at) {
        for (std::size_t term = 0; term < std::min(stride, right.Numbers.size() / columns); ++term) {
            product.Numbers[at] +=
                left.Numbers[at / columns * stride + term] * right.Numbers[term * columns + at % columns];
        }
    }
    if (left.Type.Form == right.Type.Form)
        product.Type = {BaseType::Float, TypeForm::Matrix, left.Type.Rows, right.Type.Columns};
    return product;
}

}  // namespace

std::optional<Constant> CallIntrinsic(std::string_view name, std::vector<Constant> arguments) {
    if (arguments.empty() || !std::ranges::all_of(arguments, &Constant::IsPlain)) return std::nullopt;
    const auto isMatrix = [](const Constant& value) { return value.Type.Form == TypeForm::Matrix; };
    if (name == "mul" && arguments.size() == 2) {
        if (arguments[0].Numbers.size() == 1 || arguments[1].Numbers.size() == 1) {
            arguments.push_back(MakeScalar(BaseType::Int, 0));
            return CallIntrinsic("mad", std::move(arguments));
        }
        if (std::ranges::any_of(arguments, isMatrix)) return MultiplyConstants(arguments[0], arguments[1]);
    }
    if (!Unify(arguments)) return std::nullopt;
    const auto* function = std::ranges::find(ComponentwiseFunctions, name, &Componentwise::Name);
    if (function != ComponentwiseFunctions.end() && function->Arguments == arguments.size()) {
        return ApplyToComponents(*function, arguments);
    }
    if (arguments.size() == 1) return CallWithOne(name, std::move(arguments[0]));
    if (arguments.size() == 2 && !isMatrix(arguments[0])) return CallWithTwoVectors(name, arguments[0], arguments[1]);
    return std::nullopt;
}

}  // namespace maquette::fx
