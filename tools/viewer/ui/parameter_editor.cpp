#include "parameter_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "command/text.hpp"
#include "maquette/asset/tag_value.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

std::optional<float> FindNumber(const EffectParameter& parameter, const char* name) {
    const std::optional<EffectAnnotation> found = parameter.GetAnnotations().Find(name);
    if (!found || found->GetParameterClass() != EffectParameterClass::Scalar) return std::nullopt;
    return std::abs(found->GetValueSingle()) < 1e9F ? std::optional(found->GetValueSingle()) : std::nullopt;
}

/// The built-in effects have no annotations, so their names tell their ranges and choices.
bool IsShare(const std::string& name) {
    constexpr std::array shares = {"Metallic",    "Roughness", "OcclusionStrength",
                                   "AlphaCutoff", "Alpha",     "Transmission"};
    return std::ranges::find(shares, name) != shares.end();
}

/// As ImGui::Combo takes them, or null.
const char* FindChoices(const std::string& name) {
    if (name == "AlphaMode") return "Opaque\0Mask\0Blend\0";
    return name == "Shading" ? "Metallic-roughness\0Specular-glossiness\0Unlit\0" : nullptr;
}

std::string FindText(const EffectParameter& parameter, const char* name) {
    const std::optional<EffectAnnotation> found = parameter.GetAnnotations().Find(name);
    return found && found->GetParameterType() == EffectParameterType::String ? found->GetValueString() : "";
}

bool IsColor(const EffectParameter& parameter) {
    const std::string words =
        command::ToLowerAscii(parameter.GetName() + parameter.GetSemantic() + FindText(parameter, "UIWidget"));
    return std::ranges::any_of(std::array{"color", "colour", "tint", "emissive"},
                               [&](const char* word) { return words.find(word) != std::string::npos; });
}

bool EditRow(const EffectParameter& parameter, std::span<float> row, bool isBuiltIn) {
    const int count = static_cast<int>(row.size());
    if (isBuiltIn && count == 1 && IsShare(parameter.GetName())) {
        return ImGui::SliderFloat("##value", row.data(), 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    }
    if (count >= 3 && parameter.GetRowCount() == 1 && IsColor(parameter)) {
        constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                                              ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar;
        const bool isChanged =
            ImGui::ColorEdit4("##color", row.data(), flags | (count == 3 ? ImGuiColorEditFlags_NoAlpha : 0));
        ImGui::SameLine();
        ImGui::TextDisabled("%.2f  %.2f  %.2f", row[0], row[1], row[2]);
        return isChanged;
    }
    const char* format = parameter.GetParameterType() != EffectParameterType::Single ? "%.0f"
                         : count == 1                                                ? "%.4g"
                                                                                     : "%.3g";
    const std::optional<float> least = FindNumber(parameter, "UIMin");
    const std::optional<float> most = FindNumber(parameter, "UIMax");
    if (least && most)
        return ImGui::SliderScalarN("##value", ImGuiDataType_Float, row.data(), count, &*least, &*most, format);
    // A drag changes a value in proportion to its size, which is all that is known of its range.
    float size = 0;
    for (const float value : row) size = std::isfinite(value) ? std::max(size, std::abs(value)) : size;
    const float speed = parameter.GetParameterType() != EffectParameterType::Single ? 0.1F
                        : size > 0                                                  ? std::max(size / 100, 1e-4F)
                                                                                    : 0.005F;
    return ImGui::DragScalarN("##value", ImGuiDataType_Float, row.data(), count, speed, nullptr, nullptr, format);
}

bool EditNumbers(EffectParameter& parameter, bool isBuiltIn) {
    const bool isScalar = parameter.GetParameterClass() == EffectParameterClass::Scalar;
    if (isScalar && parameter.GetParameterType() == EffectParameterType::Bool) {
        bool value = parameter.GetValueBoolean();
        if (!ImGui::Checkbox("##value", &value)) return false;
        parameter.SetValue(value);
        return true;
    }
    if (isScalar && parameter.GetParameterType() == EffectParameterType::Int32) {
        int value = parameter.GetValueInt32();
        if (const char* choices = isBuiltIn ? FindChoices(parameter.GetName()) : nullptr) {
            if (!ImGui::Combo("##value", &value, choices)) return false;
            parameter.SetValue(value);
            return true;
        }
        const std::optional<float> least = FindNumber(parameter, "UIMin");
        const std::optional<float> most = FindNumber(parameter, "UIMax");
        const bool isChanged =
            least && most ? ImGui::SliderInt("##value", &value, static_cast<int>(*least), static_cast<int>(*most))
                          : ImGui::InputInt("##value", &value);
        if (isChanged) parameter.SetValue(value);
        return isChanged;
    }
    const auto columns = static_cast<std::size_t>(parameter.GetColumnCount());
    std::vector<float> values = parameter.GetValueSingleArray(parameter.GetRowCount() * parameter.GetColumnCount());
    bool isChanged = false;
    for (int row = 0; row < parameter.GetRowCount(); ++row) {
        if (row > 0) Field("");
        ImGui::PushID(row);
        isChanged = EditRow(parameter, std::span(values).subspan(static_cast<std::size_t>(row) * columns, columns),
                            isBuiltIn) ||
                    isChanged;
        ImGui::PopID();
    }
    if (isChanged) parameter.SetValue(std::span<const float>(values));
    return isChanged;
}

bool EditText(EffectParameter& parameter) {
    std::string text = parameter.GetValueString();
    text.resize(text.size() + 256);
    if (!ImGui::InputText("##text", text.data(), text.size())) return false;
    parameter.SetValue(std::string_view(text.c_str()));  // NOLINT(readability-redundant-string-cstr): up to the zero.
    return true;
}

std::string DescribeTexture(const EffectParameter& parameter) {
    try {
        const Texture2D texture = parameter.GetValueTexture2D();
        return texture ? fmt::format("{} x {}", texture.GetWidth(), texture.GetHeight()) : "No texture";
    } catch (const InvalidOperationException&) {
        return "A cube or a volume";
    }
}

bool EditChildren(const EffectParameterCollection& children, bool isArray, const std::string& label,
                  std::string& problem) {
    if (!ImGui::TreeNode("children", "%s", label.c_str())) return false;
    constexpr int pageSize = 32;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    int first = std::clamp(storage.GetInt(ImGui::GetID("first")), 0, children.GetCount() - 1);
    if (children.GetCount() > pageSize) {
        Field("From");
        ImGui::SliderInt("##first", &first, 0, children.GetCount() - pageSize, "%d", ImGuiSliderFlags_AlwaysClamp);
        storage.SetInt(ImGui::GetID("first"), first);
    }
    bool isChanged = false;
    for (int index = first; index < std::min(first + pageSize, children.GetCount()); ++index) {
        ImGui::PushID(index);
        const std::string name = isArray ? fmt::format("[{}]", index) : ToLabel(children[index].GetName());
        isChanged = EditParameter(children[index], name, false, problem) || isChanged;
        ImGui::PopID();
    }
    ImGui::TreePop();
    return isChanged;
}

}  // namespace

bool EditParameter(EffectParameter parameter, const std::string& label, bool isBuiltIn, std::string& problem) {
    if (!parameter.GetElements().empty()) return EditChildren(parameter.GetElements(), true, label, problem);
    if (!parameter.GetStructureMembers().empty())
        return EditChildren(parameter.GetStructureMembers(), false, label, problem);
    const std::string title = FindText(parameter, "UIName");
    Field(title.empty() ? label : ToLabel(title));
    try {
        if (parameter.GetParameterType() == EffectParameterType::String) return EditText(parameter);
        if (parameter.GetRowCount() > 0) return EditNumbers(parameter, isBuiltIn);
        ImGui::TextDisabled("%s", DescribeTexture(parameter).c_str());
    } catch (const Exception& error) {
        problem = error.what();
    }
    return false;
}

}  // namespace maquette::viewer
