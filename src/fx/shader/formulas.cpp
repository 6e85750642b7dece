#include "fx/shader/formulas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fx/shader/conversions.hpp"
#include "fx/shader/intrinsics.hpp"
#include "fx/shader/operators.hpp"

namespace maquette::fx::shader {
namespace {

/// As the type of a formula's operands or result: whatever the arguments are.
constexpr BaseType AsGiven = BaseType::Void;

/// A function that works on each component, or on whole vectors of one size.
struct Formula {
    std::string_view Name;
    std::size_t Count = 1;
    std::string_view Pattern;  ///< If empty, glslang's function of that name.
    BaseType Operands = BaseType::Float;
    BaseType Result = AsGiven;
    std::string_view Direct3D9;  ///< The pattern where shader models 1 to 3 differ.
};

// Those written out are wrong in glslang, or undefined in Vulkan for arguments that Direct3D takes.
constexpr Formula Formulas[] = {
    {"abs", 1, "", AsGiven},
    {"acos"},
    {"asin"},
    {"atan"},
    {"atan2", 2},
    {"ceil"},
    {"clamp", 3, "min(max($0, $1), $2)", AsGiven},
    {"cos"},
    {"cosh"},
    {"countbits", 1, "", BaseType::Uint},
    {"ddx"},
    {"ddx_coarse"},
    {"ddx_fine"},
    {"ddy"},
    {"ddy_coarse"},
    {"ddy_fine"},
    {"degrees"},
    {"exp"},
    {"exp2"},
    {"f16tof32", 1, "", BaseType::Uint, BaseType::Float},
    {"f32tof16", 1, "", BaseType::Float, BaseType::Uint},
    {"faceforward", 3, "dot($1, $2) < 0.0 ? $0 : -$0"},
    {"firstbithigh", 1, "", AsGiven},
    {"firstbitlow", 1, "", AsGiven},
    {"floor"},
    {"fmod", 2, FloatRemainder},
    {"frac"},
    {"fwidth"},
    {"isfinite", 1, "!(isnan($0) || isinf($0))", BaseType::Float, BaseType::Bool},
    {"isinf", 1, "", BaseType::Float, BaseType::Bool},
    {"isnan", 1, "", BaseType::Float, BaseType::Bool},
    {"ldexp", 2, "$0 * exp2($1)"},
    {"lerp", 3},
    {.Name = "log", .Direct3D9 = "log(abs($0))"},
    {.Name = "log10", .Pattern = "log2($0) * 0.30103", .Direct3D9 = "log2(abs($0)) * 0.30103"},
    {.Name = "log2", .Direct3D9 = "log2(abs($0))"},
    {"mad", 3, "$0 * $1 + $2", AsGiven},
    {"max", 2, "", AsGiven},
    {"min", 2, "", AsGiven},
    {"normalize", 1, "$0 * rsqrt(max(dot($0, $0), 1e-37))"},
    {"radians"},
    {"rcp", 1, "1.0 / $0"},
    {"reflect", 2, "$0 - 2.0 * dot($0, $1) * $1"},
    {"reversebits", 1, "", BaseType::Uint},
    {.Name = "round", .Direct3D9 = "floor($0 + 0.5)"},
    {.Name = "rsqrt", .Direct3D9 = "rsqrt(abs($0))"},
    {"saturate"},
    {"sign"},
    {"sin"},
    {"sinh"},
    {"smoothstep", 3, "smoothstep(($T)0, ($T)1, ($2 - $0) / ($1 - $0))"},
    {.Name = "sqrt", .Direct3D9 = "sqrt(abs($0))"},
    {"step", 2},
    {"tan"},
    {"tanh"},
    {"trunc"},
};

}  // namespace

bool IsFormula(std::string_view name) { return std::ranges::count(Formulas, name, &Formula::Name) > 0; }

Value CallFormula(Module& module, std::string_view name, const Values& arguments) {
    const Formula& formula = *std::ranges::find(Formulas, name, &Formula::Name);
    RequireArguments(module, name, arguments, formula.Count, formula.Count);
    if (name.starts_with("dd") || name == "fwidth") module.RequirePixelStage(name);
    Type type = FindCommonType(module, arguments);
    type.Base = formula.Operands == AsGiven ? std::max(type.Base, BaseType::Int) : formula.Operands;
    if (name.starts_with("firstbit") && type.Base == BaseType::Float) type.Base = BaseType::Int;
    std::string pattern(module.Direct3D9 && !formula.Direct3D9.empty() ? formula.Direct3D9 : formula.Pattern);
    if (name == "abs" && type.Base == BaseType::Uint) pattern = "$0";
    if (pattern.empty()) {
        pattern = fmt::format("{}({})", name, std::string_view("$0, $1, $2").substr(0, formula.Count * 4 - 2));
    }
    const Value result =
        Componentwise(module, type, formula.Result == AsGiven ? type.Base : formula.Result, pattern, arguments);
    return name == "sign" ? Convert(module, result, WithBase(type, BaseType::Int)) : result;
}

}  // namespace maquette::fx::shader
