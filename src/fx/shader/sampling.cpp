// Each binding is a combined image sampler, which Vulkan lets a shader declare as a texture and a sampler. That gives
// every stage all of Direct3D 10's methods, in whose terms Direct3D 9's functions are written here.

#include "fx/shader/sampling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"
#include "fx/shader/intrinsics.hpp"
#include "fx/shader/operators.hpp"

namespace maquette::fx::shader {
namespace {

constexpr std::size_t MaxDeclaredSamplers = 256;

/// What is read. Either value may have no Choices.
struct Source {
    Value Texture;
    Value Sampler;
    fx::Dimension Dimension = Dimension::Flat;

    /// A line is a flat texture that is one texel high.
    int CountAxes() const { return Dimension == Dimension::Volume || Dimension == Dimension::Cube ? 3 : 2; }
};

struct TextureFunction {
    fx::Dimension Dimension;
    std::string_view Suffix;
};

std::optional<TextureFunction> ParseTextureFunction(std::string_view name) {
    constexpr std::pair<std::string_view, Dimension> prefixes[] = {{"tex1D", Dimension::Line},
                                                                   {"tex2D", Dimension::Flat},
                                                                   {"tex3D", Dimension::Volume},
                                                                   {"texCUBE", Dimension::Cube}};
    for (const auto& [prefix, dimension] : prefixes) {
        for (const std::string_view suffix : {"", "bias", "grad", "lod", "proj"}) {
            if (name.starts_with(prefix) && name.substr(prefix.size()) == suffix) return {{dimension, suffix}};
        }
    }
    return std::nullopt;
}

std::size_t FindBinding(Module& module, const Resource& texture, const Resource& sampler, Dimension dimension) {
    SamplerUse use{texture, sampler};
    if (dimension == Dimension::Volume) use.Shape = TextureShape::Volume;
    if (dimension == Dimension::Cube) use.Shape = TextureShape::Cube;
    const auto binding = static_cast<std::size_t>(std::ranges::find(module.Samplers, use) - module.Samplers.begin());
    if (binding < module.Samplers.size()) return binding;
    if (binding == MaxDeclaredSamplers) module.Exceed("samplers", MaxDeclaredSamplers);
    module.Samplers.push_back(use);
    constexpr std::string_view types[] = {"Texture2D", "Texture3D", "TextureCube"};
    module.Declarations += fmt::format("[[vk::binding({0}, 1)]] {1} t{0}; [[vk::binding({0}, 1)]] SamplerState s{0};\n",
                                       binding, types[static_cast<std::size_t>(use.Shape)]);
    return binding;
}

/// Runs `statements` for the texture and the sampler that the source turns out to be. In them {0} is the binding, and
/// a2, a3 and so on are the operands.
Value Dispatch(Module& module, const Source& source, const Type& result, const std::string& statements,
               Values operands) {
    const auto listChoices = [](const Value& value) {
        return value.Choices.empty() ? std::vector<Resource>(1) : value.Choices;
    };
    const std::vector<Resource> textures = listChoices(source.Texture);
    const std::vector<Resource> samplers = listChoices(source.Sampler);
    for (const Value* selector : {&source.Sampler, &source.Texture}) {
        operands.insert(operands.begin(), {MakeType(BaseType::Int), selector->Choices.empty() ? "0" : selector->Text});
    }
    module.Spend(textures.size() * samplers.size());
    for (const Value* value : {&source.Sampler, &source.Texture}) {
        if (std::ranges::count(value->Choices, Resource()) > 0)
            module.Fail("this texture or sampler was never given a value");
    }
    return module.Apply(result, operands, [&](const Values&) {
        std::string body;
        for (std::size_t texture = 0; texture < textures.size(); ++texture) {
            for (std::size_t sampler = 0; sampler < samplers.size(); ++sampler) {
                const bool last = texture + 1 == textures.size() && sampler + 1 == samplers.size();
                if (!last) body += fmt::format("if (a0 == {} && a1 == {}) ", texture, sampler);
                const std::size_t binding = FindBinding(module, textures[texture], samplers[sampler], source.Dimension);
                body += '{' + fmt::format(fmt::runtime(statements), binding) + '}';
            }
        }
        return body;
    });
}

/// A position or a gradient. `across` is the second coordinate that a line lacks.
Value ToAxes(Module& module, const Source& source, const Value& value, BaseType base, std::string_view across) {
    const Type type = MakeType(base, source.CountAxes());
    if (source.Dimension != Dimension::Line) return Convert(module, value, type);
    return {type, fmt::format("{}({}, {})", module.Spell(type), Convert(module, value, MakeType(base)).Text, across)};
}

/// Its width, height, depth and number of levels.
Value Measure(Module& module, const Source& source, const Value& level) {
    const std::string_view depth = source.Dimension == Dimension::Volume ? "d, " : "";
    return Dispatch(
        module, source, MakeType(BaseType::Uint, 4),
        fmt::format("uint w, h, d = 1u, n; t{{0}}.GetDimensions(a2, w, h, {}n); return uint4(w, h, d, n);", depth),
        {Convert(module, level, MakeType(BaseType::Uint))});
}

/// The operands after the position that a method takes, not counting an offset.
std::optional<std::size_t> CountExtraOperands(std::string_view method) {
    if (method == "SampleGrad") return 2;
    if (method == "SampleBias" || method == "SampleLevel") return 1;
    for (const std::string_view plain : {"Sample", "Gather", "GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha",
                                         "CalculateLevelOfDetail", "CalculateLevelOfDetailUnclamped"}) {
        if (method == plain) return 0;
    }
    return std::nullopt;
}

/// `operands` are the position, those that CountExtraOperands counts, and perhaps an offset in texels.
Value SampleSource(Module& module, const Source& source, std::string_view method, Values operands) {
    if (source.Sampler.Type.Base != BaseType::Sampler || !source.Sampler.Type.Sizes.empty()) {
        module.Fail(fmt::format("a sampler is needed, not {}", module.Describe(source.Sampler.Type)));
    }
    const std::size_t count = CountExtraOperands(method).value_or(0) + 1;
    operands[0] = ToAxes(module, source, operands[0], BaseType::Float, "0.5");
    for (std::size_t index = 1; index < count; ++index) {
        operands[index] = count == 3 ? ToAxes(module, source, operands[index], BaseType::Float, "0.0")
                                     : Convert(module, operands[index], MakeType(BaseType::Float));
    }
    if (operands.size() > count) {
        const Value size =
            Measure(module, source, method == "SampleLevel" ? operands[1] : MakeConstant(BaseType::Int, 0));
        const Value offset =
            Convert(module, ToAxes(module, source, operands[count], BaseType::Int, "0"), operands[0].Type);
        operands[0] = ApplyBinary(module, "+", operands[0], ApplyBinary(module, "/", offset, size));
        operands.pop_back();
    }
    const bool query = method.starts_with("Calculate");
    if (query) module.RequirePixelStage(method);
    if (method.starts_with("Gather") && source.Dimension == Dimension::Volume)
        module.Fail("a volume cannot be gathered");
    // A vertex has no gradients to choose a level by.
    if (module.Stage == Stage::Vertex && (method == "Sample" || method == "SampleBias")) {
        operands.resize(2, MakeConstant(BaseType::Float, 0));
        method = "SampleLevel";
    }
    const std::string_view list = std::string_view("a2, a3, a4").substr(0, operands.size() * 4 - 2);
    return Dispatch(module, source, MakeType(BaseType::Float, query ? 1 : 4),
                    fmt::format("return t{{0}}.{}(s{{0}}, {});", method, list), operands);
}

/// Outside the texture it reads zero, as in Direct3D.
Value LoadTexel(Module& module, const Source& source, const Values& arguments) {
    if (source.Dimension == Dimension::Cube) module.Fail("a cube cannot be read by texel");
    const int axes = source.Dimension == Dimension::Line ? 1 : source.CountAxes();
    Values operands = {source.Texture, Convert(module, arguments[0], MakeType(BaseType::Int, axes + 1))};
    operands.push_back(arguments.size() > 1 ? arguments[1] : MakeConstant(BaseType::Int, 0));
    const Type texel = MakeType(BaseType::Float, 4);
    return module.Apply(texel, operands, [&](const Values& given) {
        const Source inner{given[0], Value(), source.Dimension};
        const Value level = GetElement(module, given[1], axes);
        const Value moved =
            ApplyBinary(module, "+", Convert(module, given[1], MakeType(BaseType::Int, axes)), given[2]);
        const Value position = ToAxes(module, inner, moved, BaseType::Int, "0");
        const Value size = Convert(module, Measure(module, inner, level), WithBase(position.Type, BaseType::Uint));
        const Value read =
            Dispatch(module, inner, texel, fmt::format("return t{{0}}.Load(int{}(a2, a3));", inner.CountAxes() + 1),
                     {position, level});
        return fmt::format("if (uint({}) >= {}.w || any({} >= {})) return (float4)0; return {};", level.Text,
                           Measure(module, inner, MakeConstant(BaseType::Int, 0)).Text,
                           Convert(module, position, size.Type).Text, size.Text, read.Text);
    });
}

/// (width, height...) or (level, width, height..., levels).
Value GetDimensions(Module& module, const Source& source, const Values& arguments) {
    const auto axes = static_cast<std::size_t>(source.Dimension == Dimension::Line ? 1 : 2) +
                      (source.Dimension == Dimension::Volume ? 1 : 0);
    const bool hasLevel = arguments.size() == axes + 2;
    if (!hasLevel) RequireArguments(module, "GetDimensions", arguments, axes, axes);
    Values operands = {Measure(module, source, hasLevel ? arguments[0] : MakeConstant(BaseType::Int, 0))};
    for (std::size_t index = hasLevel ? 1 : 0; index < arguments.size(); ++index) {
        operands.push_back(RequireWritable(module, arguments[index]));
    }
    return ApplyInPlace(module, {}, operands, [&](const Values& given) {
        std::string body;
        for (std::size_t index = 1; index < given.size(); ++index) {
            const int component = index > axes ? 3 : static_cast<int>(index) - 1;
            body += Store(module, given[index], GetElement(module, given[0], component)).Text + "; ";
        }
        return body;
    });
}

}  // namespace

bool IsTextureFunction(std::string_view name) { return ParseTextureFunction(name).has_value(); }

Value CallTextureFunction(Module& module, std::string_view name, const Values& arguments) {
    const TextureFunction function = ParseTextureFunction(name).value_or(TextureFunction{});
    const bool gradients = function.Suffix == "grad" || (function.Suffix.empty() && arguments.size() == 4);
    RequireArguments(module, name, arguments, gradients ? 4 : 2, gradients ? 4 : 2);
    if (gradients || function.Suffix.empty()) {
        return SampleSource(module, {Value(), arguments[0], function.Dimension}, gradients ? "SampleGrad" : "Sample",
                            {arguments.begin() + 1, arguments.end()});
    }
    const Type four = MakeType(BaseType::Float, 4);
    return module.Apply(four, {arguments[0], Convert(module, arguments[1], four)}, [&](const Values& given) {
        const Source source{Value(), given[0], function.Dimension};
        const Value w = GetElement(module, given[1], 3);
        const Value texel =
            function.Suffix == "proj"
                ? SampleSource(module, source, "Sample", {ApplyBinary(module, "/", given[1], w)})
                : SampleSource(module, source, function.Suffix == "lod" ? "SampleLevel" : "SampleBias", {given[1], w});
        return fmt::format("return {};", texel.Text);
    });
}

Value CallTextureMethod(Module& module, const Value& texture, std::string_view name, const Values& arguments) {
    const Type& type = texture.Type;
    if (type.Base != BaseType::Texture || !type.Sizes.empty()) {
        module.Fail(fmt::format("{} has no method '{}'", module.Describe(type), name));
    }
    Source source{texture, Value(), type.Dimension == Dimension::Any ? Dimension::Flat : type.Dimension};
    const Type texel = MakeType(BaseType::Float, type.Columns);
    if (name == "GetDimensions") return GetDimensions(module, source, arguments);
    if (name == "Load") {
        RequireArguments(module, name, arguments, 1, 2);
        return Convert(module, LoadTexel(module, source, arguments), texel);
    }
    const std::optional<std::size_t> extra = CountExtraOperands(name);
    if (!extra) module.Refuse(fmt::format("the texture method '{}'", name));
    RequireArguments(module, name, arguments, *extra + 2, *extra + 3);
    source.Sampler = arguments[0];
    const Value sampled = SampleSource(module, source, name, {arguments.begin() + 1, arguments.end()});
    return name.starts_with("Sample") ? Convert(module, sampled, texel) : sampled;
}

Value GetTexel(Module& module, const Value& texture, const Value& position) {
    int axes = texture.Type.Dimension == Dimension::Volume ? 3 : 2;
    if (texture.Type.Dimension == Dimension::Line) axes = 1;
    const Type located = MakeType(BaseType::Int, axes + 1);
    const Values parts = {Convert(module, position, MakeType(BaseType::Int, axes)), MakeConstant(BaseType::Int, 0)};
    return CallTextureMethod(module, texture, "Load", {{located, Assemble(module, located, parts)}});
}

}  // namespace maquette::fx::shader
