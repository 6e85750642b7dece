#include "fx/shader/intrinsics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/shader/formulas.hpp"
#include "fx/shader/operators.hpp"
#include "fx/shader/sampling.hpp"

namespace maquette::fx::shader {
namespace {

Value ToFloats(Module& module, const Value& value, int width) {
    return Convert(module, value, MakeType(BaseType::Float, width));
}

/// The vector that the arguments have in common.
Type FindCommonVector(Module& module, const Values& arguments) {
    const Type type = FindCommonType(module, arguments);
    if (GetWidth(type) > 4) module.Fail(fmt::format("a vector is needed, not {}", module.Describe(type)));
    return MakeType(std::max(type.Base, BaseType::Int), GetWidth(type));
}

Value CallDot(Module& module, const Values& arguments) {
    const Type type = FindCommonVector(module, arguments);
    const Type real = WithBase(type, BaseType::Float);
    const Values vectors = {Convert(module, arguments[0], type), Convert(module, arguments[1], type)};
    if (type == real) return Substitute(module, MakeType(type.Base), "dot($0, $1)", vectors);
    Value products = ApplyBinary(module, "*", vectors[0], vectors[1]);
    if (type.Columns == 1) return products;
    const auto length = static_cast<std::size_t>(type.Columns) * 7 - 3;
    return Substitute(module, MakeType(type.Base), std::string_view("$0.x + $0.y + $0.z + $0.w").substr(0, length),
                      {products});
}

Value CallLength(Module& module, const Values& arguments) {
    const Value vector = ToFloats(module, arguments[0], FindCommonVector(module, arguments).Columns);
    return Substitute(module, MakeType(BaseType::Float), "length($0)", {vector});
}

Value CallDistance(Module& module, const Values& arguments) {
    const Value first = ToFloats(module, arguments[0], FindCommonVector(module, arguments).Columns);
    return CallLength(module, {ApplyBinary(module, "-", first, arguments[1])});
}

/// Where the inner sizes differ, the larger is cut down.
Value CallMul(Module& module, const Values& arguments) {
    FindCommonType(module, arguments);
    const Type& a = arguments[0].Type;
    const Type& b = arguments[1].Type;
    if (GetWidth(a) == 1 || GetWidth(b) == 1) return ApplyBinary(module, "*", arguments[0], arguments[1]);
    const bool leftMatrix = a.Form == TypeForm::Matrix;
    const bool rightMatrix = b.Form == TypeForm::Matrix;
    if (!leftMatrix && !rightMatrix) return CallDot(module, arguments);

    const int inner = std::min(a.Columns, rightMatrix ? b.Rows : b.Columns);
    const int columns = rightMatrix ? b.Columns : 1;
    const Value left = Convert(module, arguments[0], MakeMatrixType(a.Rows, inner));
    const Value right = Convert(module, arguments[1], MakeMatrixType(inner, columns));
    const Type result =
        leftMatrix && rightMatrix ? MakeMatrixType(a.Rows, columns) : MakeType(BaseType::Float, a.Rows * columns);
    if (inner > 1 || !IsGrid(result))
        return Substitute(module, result, inner > 1 ? "mul($0, $1)" : "$0 * $1", {left, right});
    return module.Apply(result, {left, right}, [&](const Values& given) {
        Values rows = Split(module, given[0]);
        for (Value& row : rows) row = ApplyBinary(module, "*", row, given[1]);
        return fmt::format("return {};", Assemble(module, result, rows));
    });
}

/// A negative base counts as positive, as in Direct3D, whose compiler also turns small whole powers into products.
Value CallPow(Module& module, const Values& arguments) {
    const Type type = WithBase(FindCommonType(module, arguments), BaseType::Float);
    const double exponent = arguments[1].Constant.value_or(0);
    if (exponent < 1 || exponent > 8 || exponent != std::floor(exponent)) {
        return Componentwise(module, type, type.Base, "pow(max(abs($0), ($T)1.2e-38), $1)", arguments);
    }
    std::string product = "$0";
    for (int count = 1; count < exponent; ++count) product += " * $0";
    return Componentwise(module, type, type.Base, product, {arguments[0]});
}

template <bool All>
Value CallAnyOrAll(Module& module, const Values& arguments) {
    const Type type = WithBase(FindCommonType(module, arguments), BaseType::Bool);
    const Value flags = Convert(module, arguments[0], type);
    const Type result = MakeType(BaseType::Bool);
    if (GetWidth(type) == 1) return {result, flags.Text};
    if (!IsGrid(type)) return Substitute(module, result, All ? "all($0)" : "any($0)", {flags});
    return module.Apply(result, {flags}, [&](const Values& given) {
        Values rows = Split(module, given[0]);
        for (Value& row : rows) row = CallAnyOrAll<All>(module, {row});
        const Type column = MakeType(BaseType::Bool, type.Rows);
        return fmt::format("return {};", CallAnyOrAll<All>(module, {{column, Assemble(module, column, rows)}}).Text);
    });
}

Value CallClip(Module& module, const Values& arguments) {
    module.RequirePixelStage("clip");
    const Value negative = ApplyBinary(module, "<", arguments[0], MakeConstant(BaseType::Float, 0));
    return module.Apply({}, {CallAnyOrAll<false>(module, {negative})},
                        [](const Values&) { return "if (a0) discard;"; });
}

Value CallCross(Module& module, const Values& arguments) {
    return Componentwise(module, MakeType(BaseType::Float, 3), BaseType::Float, "cross($0, $1)", arguments);
}

Value CallDst(Module& module, const Values& arguments) {
    return Componentwise(module, MakeType(BaseType::Float, 4), BaseType::Float, "float4(1.0, $0.y * $1.y, $0.z, $1.w)",
                         arguments);
}

Value CallLit(Module& module, const Values& arguments) {
    return Substitute(
        module, MakeType(BaseType::Float, 4),
        "float4(1.0, max($0, 0.0), $0 > 0.0 && $1 > 0.0 ? pow($1, $2) : 0.0, 1.0)",
        {ToFloats(module, arguments[0], 1), ToFloats(module, arguments[1], 1), ToFloats(module, arguments[2], 1)});
}

Value CallRefract(Module& module, const Values& arguments) {
    const int width = FindCommonVector(module, {arguments[0], arguments[1]}).Columns;
    return Substitute(module, MakeType(BaseType::Float, width),
                      width == 1 ? "refract(float2($0, 0.0), float2($1, 0.0), $2).x" : "refract($0, $1, $2)",
                      {ToFloats(module, arguments[0], width), ToFloats(module, arguments[1], width),
                       ToFloats(module, arguments[2], 1)});
}

Value CallColorToBytes(Module& module, const Values& arguments) {
    return Substitute(module, MakeType(BaseType::Int, 4), "int4($0.zyxw * 255.001953)",
                      {ToFloats(module, arguments[0], 4)});
}

Value CallTranspose(Module& module, const Values& arguments) {
    const Type type = FindCommonType(module, arguments);
    const Type result = WithBase(MakeMatrixType(type.Columns, type.Rows), type.Base);
    return Substitute(module, result, IsGrid(type) ? "transpose($0)" : "$0", arguments);
}

Value CallDeterminant(Module& module, const Values& arguments) {
    const Type type = FindCommonType(module, arguments);
    if (type.Rows != type.Columns) module.Fail("determinant needs a square matrix");
    return Substitute(module, MakeType(BaseType::Float), IsGrid(type) ? "determinant($0)" : "float($0)", arguments);
}

template <BaseType To>
Value CallReinterpret(Module& module, const Values& arguments) {
    const Type type = FindCommonVector(module, arguments);
    const std::string pattern = type.Base == To ? "$0" : fmt::format("as{}($0)", module.Spell(MakeType(To)));
    return Componentwise(module, type, To, pattern, arguments);
}

/// Stores one pattern of the first argument in each of the others. A pattern that is left over is the result.
Value StorePatterns(Module& module, Values arguments, std::string_view first, std::string_view second) {
    const Type type = WithBase(FindCommonType(module, {arguments[0]}), BaseType::Float);
    arguments[0] = Convert(module, arguments[0], type);
    for (std::size_t index = 1; index < arguments.size(); ++index)
        arguments[index] = RequireWritable(module, arguments[index]);
    return ApplyInPlace(module, arguments.size() == 2 ? type : Type(), arguments, [&](const Values& given) {
        const Value stored = Store(module, given[1], Componentwise(module, type, type.Base, first, {given[0]}));
        const Value other = Componentwise(module, type, type.Base, second, {given[0]});
        if (given.size() == 2) return fmt::format("{}; return {};", stored.Text, other.Text);
        return fmt::format("{}; {};", stored.Text, Store(module, given[2], other).Text);
    });
}

Value CallSinCos(Module& module, const Values& arguments) {
    return StorePatterns(module, arguments, "sin($0)", "cos($0)");
}

Value CallModf(Module& module, const Values& arguments) {
    return StorePatterns(module, arguments, "trunc($0)", "$0 - trunc($0)");
}

Value CallFrexp(Module& module, const Values& arguments) {
    const std::string exponent = "($0 == ($T)0 ? ($T)0 : floor(log2(abs($0))) + 1.0)";
    return StorePatterns(module, arguments, exponent, "$0 * exp2(-" + exponent + ')');
}

Value CallNoise(Module& module, const Values& /*arguments*/) {
    module.Refuse("noise(), which only Direct3D's texture shaders had,");
}

struct Procedure {
    std::string_view Name;
    std::size_t Count = 0;
    Value (*Call)(Module&, const Values&) = nullptr;
};

constexpr Procedure Procedures[] = {
    {"all", 1, CallAnyOrAll<true>},
    {"any", 1, CallAnyOrAll<false>},
    {"asfloat", 1, CallReinterpret<BaseType::Float>},
    {"asint", 1, CallReinterpret<BaseType::Int>},
    {"asuint", 1, CallReinterpret<BaseType::Uint>},
    {"clip", 1, CallClip},
    {"cross", 2, CallCross},
    {"D3DCOLORtoUBYTE4", 1, CallColorToBytes},
    {"determinant", 1, CallDeterminant},
    {"distance", 2, CallDistance},
    {"dot", 2, CallDot},
    {"dst", 2, CallDst},
    {"frexp", 2, CallFrexp},
    {"length", 1, CallLength},
    {"lit", 3, CallLit},
    {"modf", 2, CallModf},
    {"mul", 2, CallMul},
    {"noise", 1, CallNoise},
    {"pow", 2, CallPow},
    {"refract", 3, CallRefract},
    {"sincos", 3, CallSinCos},
    {"transpose", 1, CallTranspose},
};

const Procedure* FindProcedure(std::string_view name) {
    const Procedure* found = std::ranges::find(Procedures, name, &Procedure::Name);
    return found == std::end(Procedures) ? nullptr : found;
}

}  // namespace

bool IsIntrinsic(std::string_view name) {
    return IsFormula(name) || FindProcedure(name) != nullptr || IsTextureFunction(name);
}

Value CallIntrinsic(Module& module, std::string_view name, const Values& arguments) {
    if (IsFormula(name)) return CallFormula(module, name, arguments);
    if (const Procedure* procedure = FindProcedure(name)) {
        RequireArguments(module, name, arguments, procedure->Count, procedure->Count);
        return procedure->Call(module, arguments);
    }
    return CallTextureFunction(module, name, arguments);
}

void RequireArguments(const Module& module, std::string_view name, const Values& arguments, std::size_t least,
                      std::size_t most) {
    if (arguments.size() >= least && arguments.size() <= most) return;
    module.Fail(fmt::format("{} takes {} argument{}, and is given {}", name,
                            least == most ? std::to_string(least) : fmt::format("{} to {}", least, most),
                            most == 1 ? "" : "s", arguments.size()));
}

}  // namespace maquette::fx::shader
