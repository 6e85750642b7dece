#include "maquette/fx/effect_description.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "effects/states/state_registry.hpp"
#include "fx/runtime/effect_module.hpp"
#include "fx/runtime/parameter_layout.hpp"

namespace maquette {
namespace {

std::string SpellParameterType(const fx::Parameter& parameter) {
    constexpr std::array types = {"void",    "bool",      "int",       "float",     "string",
                                  "texture", "texture1D", "texture2D", "texture3D", "textureCUBE"};
    const char* type = types.at(static_cast<std::size_t>(parameter.Type));
    switch (parameter.Class) {
        case EffectParameterClass::Struct: return "struct";
        case EffectParameterClass::Matrix: return fmt::format("{}{}x{}", type, parameter.Rows, parameter.Columns);
        case EffectParameterClass::Vector: return fmt::format("{}{}", type, parameter.Columns);
        default: return type;
    }
}

TagValue ToDefaultValue(EffectParameterType type, double number) {
    if (type == EffectParameterType::Bool) return number != 0;
    return type == EffectParameterType::Int32 ? TagValue(detail::ConvertNumber<int>(number)) : TagValue(number);
}

/// `holder` is the block of constants, or the struct in it.
TagValue DescribeDefault(const fx::Parameter& parameter, const std::byte* holder) {
    if (parameter.Type == EffectParameterType::String)
        return parameter.Texts.empty() ? std::string() : parameter.Texts.front();
    if (parameter.Rows == 0) return {};
    std::vector<TagValue> numbers;
    for (std::size_t element = 0; element < fx::CountElements(parameter); ++element) {
        const detail::Components components = ReadComponents(parameter, holder + LocateElement(parameter, element));
        for (int place = 0; place < parameter.Rows * 4; ++place) {
            if (place % 4 >= parameter.Columns) continue;
            numbers.push_back(ToDefaultValue(parameter.Type, components[static_cast<std::size_t>(place)]));
        }
    }
    const bool isScalar = parameter.Class == EffectParameterClass::Scalar && parameter.ElementCount == 0;
    return isScalar ? numbers.front() : TagValue::FromList(std::move(numbers));
}

EffectDescription::Parameter DescribeParameter(const fx::Parameter& parameter, const std::byte* holder, bool isUsed) {
    EffectDescription::Parameter description;
    description.Name = parameter.Name;
    description.Semantic = parameter.Semantic;
    description.TypeName = SpellParameterType(parameter);
    description.Class = parameter.Class;
    description.Type = parameter.Type;
    description.Rows = parameter.Rows;
    description.Columns = parameter.Columns;
    description.ElementCount = static_cast<int>(parameter.ElementCount);
    description.Default = DescribeDefault(parameter, holder);
    description.IsUsed = isUsed;
    description.Annotations = fx::ToTags(parameter.Annotations);
    for (const fx::Parameter& member : parameter.Members) {
        description.Members.push_back(DescribeParameter(member, holder + parameter.Offset, isUsed));
    }
    return description;
}

std::vector<bool> FindUsedParameters(const fx::CompiledEffect& compiled) {
    std::vector<bool> used(compiled.Parameters.size());
    for (const fx::Program& program : compiled.Programs) {
        for (const int index : program.UsedParameters) used[static_cast<std::size_t>(index)] = true;
        for (const fx::Sampler& sampler : program.Samplers) used[static_cast<std::size_t>(sampler.Texture)] = true;
    }
    return used;
}

EffectDescription::Pass DescribePass(const fx::EffectModule::PassPlan& plan, std::span<const std::byte> constants) {
    std::vector<EffectDescription::State> states;
    for (const fx::StateText& state : plan.States.Describe(constants)) states.push_back({state.Field, state.Value});
    return {plan.Source->Name, fx::ToTags(plan.Source->Annotations), plan.States.GetName(), std::move(states),
            static_cast<int>(plan.Source->Programs.size())};
}

}  // namespace

EffectDescription DescribeEffect(const FileSource& source, std::string_view name, const EffectOptions& options) {
    const fx::EffectModule module(fx::CompileEffect(source, ResolveReference("", name), options),
                                  detail::CreateStateManager(), options.Strict);
    const fx::CompiledEffect& compiled = module.Compiled;
    EffectDescription description;
    description.Report = compiled.Report;
    for (const fx::SourceFiles::File& file : compiled.Sources.Files) {
        if (!file.Name.empty()) description.Files.push_back(file.Name);
    }

    const std::vector<bool> used = FindUsedParameters(compiled);
    for (std::size_t index = 0; index < used.size(); ++index) {
        const fx::Parameter& parameter = compiled.Parameters[index];
        if (parameter.Hidden) continue;
        description.Parameters.push_back(DescribeParameter(parameter, compiled.Constants.data(), used[index]));
        description.Parameters.back().Automatic = GetName(module.Parameters[index].Automatic);
    }

    for (std::size_t index = 0; index < compiled.Techniques.size(); ++index) {
        EffectDescription::Technique& technique = description.Techniques.emplace_back();
        technique.Name = compiled.Techniques[index].Name;
        technique.Annotations = fx::ToTags(compiled.Techniques[index].Annotations);
        for (const auto& plan : module.Passes[index])
            technique.Passes.push_back(DescribePass(plan, compiled.Constants));
    }
    return description;
}

}  // namespace maquette
