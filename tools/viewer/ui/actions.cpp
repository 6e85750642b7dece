#include "actions.hpp"

#include <algorithm>
#include <string>

#include "widgets.hpp"

namespace maquette::viewer {
namespace {

bool IsAvailable(const Action& action, bool hasModel) { return hasModel || (action.Flags & Action::WorksEmpty) != 0; }

std::string NameShortcut(const Action& action) {
    return std::string((action.Flags & Action::Control) != 0 ? "Ctrl+" : "") + SDL_GetKeyName(action.Key);
}

void ListShortcuts(std::span<const Action> actions, const char* menu) {
    Heading(menu);
    for (const Action& action : actions) {
        if (action.Menu == menu) Fact(NameShortcut(action).c_str(), action.Label);
    }
}

}  // namespace

void RunShortcut(std::span<const Action> actions, const KeyPress& press, bool hasModel) {
    const auto found = std::ranges::find_if(actions, [&](const Action& action) {
        return action.Key == press.Key && ((action.Flags & Action::Control) != 0) == press.Control;
    });
    if (found == actions.end() || !IsAvailable(*found, hasModel)) return;
    if (!press.IsRepeat || (found->Flags & Action::Repeats) != 0) found->Run();
}

void DrawMenus(std::span<const Action> actions, bool hasModel) {
    for (const char* menu : {"File", "Camera", "Show", "Play", "Window"}) {
        if (!ImGui::BeginMenu(menu)) continue;
        for (const Action& action : actions) {
            if (action.Menu != menu) continue;
            if ((action.Flags & Action::StartsGroup) != 0) ImGui::Separator();
            const bool isChecked = action.Check != nullptr && *action.Check;
            if (ImGui::MenuItem(action.Label, NameShortcut(action).c_str(), isChecked, IsAvailable(action, hasModel))) {
                action.Run();
            }
        }
        ImGui::EndMenu();
    }
}

void DrawHelp(std::span<const Action> actions, bool& isOpen) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowFocus();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    BeginCard("help", {display.x / 2, display.y / 2}, {0.5F, 0.5F}, std::min(Em(58), display.x * 0.96F));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    if (ImGui::BeginTable("keys", display.x < Em(50) ? 1 : 3, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        Heading("Mouse");
        Fact("Drag", "Orbit");
        Fact("Right drag", "Pan (or Shift+drag)");
        Fact("Wheel", "Zoom (or Ctrl+drag)");
        Fact("Click", "Select a bone");
        Fact("Double click", "Frame it");
        Fact("Drop a file", "Open it");
        ListShortcuts(actions, "File");
        ImGui::TableNextColumn();
        ListShortcuts(actions, "Camera");
        ListShortcuts(actions, "Play");
        ImGui::TableNextColumn();
        ListShortcuts(actions, "Show");
        ListShortcuts(actions, "Window");
        ImGui::EndTable();
    }
    if (ImGui::Button("Close (Esc)")) isOpen = false;
    ImGui::End();
}

}  // namespace maquette::viewer
