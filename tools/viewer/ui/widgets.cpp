#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <filesystem>

#include "command/text.hpp"
#include "theme.hpp"

namespace maquette::viewer {
namespace {

constexpr ImGuiWindowFlags FixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace

std::string ToLabel(std::string_view text, std::size_t limit) {
    const bool isCut = text.size() > limit;
    // Not in the middle of a character.
    for (int back = 0; isCut && back < 3 && limit > 0 && (text[limit] & 0xC0) == 0x80; ++back) --limit;
    std::string label;
    for (const char letter : command::ToPrintable(text.substr(0, limit))) {
        label += letter == '#' ? std::string_view(PlainHashUtf8) : std::string_view(&letter, 1);
    }
    return isCut ? label + "..." : label;
}

std::string ToLabel(std::string_view name, std::string_view noun, int index) {
    return name.empty() ? std::string(noun) + " " + std::to_string(index) : ToLabel(name);
}

std::string ToFileLabel(const std::string& path) { return ToLabel(std::filesystem::path(path).filename().string()); }

std::string GroupDigits(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

void BeginPane(const char* id, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(position);
    ImGui::SetNextWindowSize({std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(id, nullptr,
                 flags | FixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
}

void BeginCard(const char* id, ImVec2 position, ImVec2 pivot, float width, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : FLT_MAX, ImGui::GetIO().DisplaySize.y * 0.9F});
    ImGui::Begin(id, nullptr, flags | FixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
}

void Heading(const char* text) {
    ImGui::Spacing();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(AccentColor), "%s", text);
}

void Hint(const std::string& text) {
    ImGui::PushTextWrapPos(0);
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::PopTextWrapPos();
}

void Tooltip(const std::string& text) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(Em(26));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

namespace {

void DrawLeftColumn(const std::string& label) {
    const float width = ImGui::GetContentRegionAvail().x * 0.4F;
    const float next = ImGui::GetCursorPosX() + width;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + width - Em(0.4F);
    ImGui::PushClipRect(corner, {right, corner.y + ImGui::GetFrameHeight()}, true);
    ImGui::TextDisabled("%s", label.c_str());
    if (ImGui::GetItemRectMax().x > right) Tooltip(label);
    ImGui::PopClipRect();
    ImGui::SameLine();
    ImGui::SetCursorPosX(next);
}

}  // namespace

void Field(const std::string& label) {
    ImGui::AlignTextToFramePadding();
    DrawLeftColumn(label);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void Fact(const char* label, const std::string& value) {
    DrawLeftColumn(label);
    ImGui::TextWrapped("%s", value.c_str());
}

void ForVisibleRows(int count, const std::function<void(int)>& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(count);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw(row);
            ImGui::PopID();
        }
    }
}

bool Choice(const char* id, int& chosen, int first, int end, const std::function<std::string(int)>& getLabel) {
    if (!ImGui::BeginCombo(id, getLabel(chosen).c_str(), ImGuiComboFlags_HeightLarge)) return false;
    const int before = chosen;
    ForVisibleRows(end - first, [&](int row) {
        if (ImGui::Selectable(getLabel(first + row).c_str(), first + row == before)) chosen = first + row;
    });
    ImGui::EndCombo();
    return chosen != before;
}

}  // namespace maquette::viewer
