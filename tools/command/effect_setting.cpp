#include "effect_setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content_path.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/core/exception.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

/// Null if there is none.
EffectParameter FindBySemanticOrName(const EffectParameterCollection& parameters, std::string_view name) {
    if (name.empty()) return {};
    if (EffectParameter parameter = parameters.GetParameterBySemantic(name)) return parameter;
    return parameters.Find(name).value_or(EffectParameter());
}

/// `path` is any number of "[index]" and ".member".
EffectParameter FollowPath(EffectParameter parameter, std::string_view path) {
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
        path.remove_prefix(step.size());
        if (step.starts_with('.')) {
            parameter = FindBySemanticOrName(parameter.GetStructureMembers(), step.substr(1));
            if (!parameter) throw Exception(fmt::format("there is no member {}", Quote(step.substr(1))));
            continue;
        }
        std::size_t index = 0;
        const std::from_chars_result parsed = std::from_chars(step.data() + 1, step.data() + step.size(), index);
        const std::size_t count = parameter.GetElements().size();
        if (parsed.ec != std::errc{} || step.substr(static_cast<std::size_t>(parsed.ptr - step.data())) != "]" ||
            index >= count) {
            throw Exception(
                fmt::format("there is no element {}; it has {}", step, Count(count, "element", "elements")));
        }
        parameter = parameter.GetElements()[index];
    }
    return parameter;
}

void SetNumbers(EffectParameter& parameter, const std::string& text) {
    const std::optional<std::vector<double>> numbers = ParseNumbers(text);
    if (!numbers) throw Exception(fmt::format("expected numbers, true or false with commas between, not {}", text));
    const auto each =
        static_cast<std::size_t>(parameter.GetRowCount()) * static_cast<std::size_t>(parameter.GetColumnCount());
    const std::size_t elements = parameter.GetElements().size();
    if (numbers->size() % each != 0 || numbers->size() / each > std::max<std::size_t>(elements, 1)) {
        throw Exception(fmt::format("it takes {}{}, not {}", Count(each, "value", "values"),
                                    OnlyIf(elements > 0, fmt::format(" for each of up to {} elements", elements)),
                                    numbers->size()));
    }

    const bool isWhole = parameter.GetParameterType() == EffectParameterType::Int32;
    std::vector<int> wholes;
    std::vector<float> floats;
    for (const double number : *numbers) {
        if (isWhole && (number != std::trunc(number) || number < std::numeric_limits<int>::min() ||
                        number > std::numeric_limits<int>::max())) {
            throw Exception(fmt::format("it takes whole numbers of 32 bits, not {}", number));
        }
        if (isWhole) wholes.push_back(static_cast<int>(number));
        floats.push_back(static_cast<float>(number));
    }
    if (isWhole && each == 1) {
        parameter.SetValue(std::span<const int>(wholes));
    } else {
        parameter.SetValue(std::span<const float>(floats));
    }
}

void SetFromText(EffectParameter parameter, const std::string& text, const GraphicsDevice& device,
                 const LoadFlags& load) {
    if (parameter.GetParameterClass() == EffectParameterClass::Struct) {
        throw Exception("it is a struct; set one member at a time, as NAME.MEMBER or NAME[INDEX].MEMBER");
    }
    if (parameter.GetParameterType() == EffectParameterType::String) {
        parameter.SetValue(std::string_view(text));
    } else if (parameter.GetParameterClass() == EffectParameterClass::Object) {
        if (ParseNumbers(text)) throw Exception("it is a texture, so it takes a file's name, not " + text);
        const ContentPath path = FindContentPath(text, "");
        parameter.SetValue(ContentManager(device, path.Source, {.Strict = load.Strict, .Limits = load.Limits})
                               .Load<Texture>(path.Name));
    } else {
        SetNumbers(parameter, text);
    }
}

}  // namespace

bool ApplySetting(const Effect& effect, const Setting& setting, const LoadFlags& load) {
    const std::string_view path = setting.Name;
    const std::string_view name = path.substr(0, path.find_first_of(".["));
    const EffectParameter parameter = FindBySemanticOrName(effect.GetParameters(), name);
    if (!parameter) return false;
    SetFromText(FollowPath(parameter, path.substr(name.size())), setting.Value, effect.GetGraphicsDevice(), load);
    return true;
}

}  // namespace maquette::command
