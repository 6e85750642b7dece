#include "file_browser.hpp"

#include <algorithm>
#include <cfloat>
#include <cstdlib>
#include <utility>

#include "command/text.hpp"
#include "maquette/core/exception.hpp"
#include "theme.hpp"
#include "widgets.hpp"

namespace maquette::viewer {

void FileBrowser::Open(const std::string& near) {
    std::error_code unknown;
    if (folder_.empty()) folder_ = std::filesystem::absolute(near.empty() ? "./" : near, unknown).parent_path();
    Go(folder_);
    isOpen_ = true;
}

std::optional<std::string> FileBrowser::Go(const std::filesystem::path& path) {
    std::error_code unknown;
    wantsFocus_ = true;
    if (std::filesystem::is_regular_file(path, unknown)) return path.lexically_normal().string();
    try {
        entries_ = ListOpenable(path);
        folder_ = std::filesystem::canonical(path, unknown);
        if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {"..", true});
        typed_ = {};
        error_.clear();
    } catch (const Exception& error) {
        error_ = error.what();
    }
    return std::nullopt;
}

std::optional<std::string> FileBrowser::DrawEntries() {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    const bool isEntered = ImGui::InputTextWithHint("##path", "Type part of a name, or a path", typed_.data(),
                                                    typed_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    std::string typed = typed_.data();
    std::vector<const FolderEntry*> matches;
    for (const FolderEntry& entry : entries_) {
        if (typed.empty() || command::ToLowerAscii(entry.Name).find(command::ToLowerAscii(typed)) != std::string::npos)
            matches.push_back(&entry);
    }

    std::optional<std::filesystem::path> chosen;
    ImGui::BeginChild(ImGui::GetID(folder_.c_str()), {0, -ImGui::GetFrameHeightWithSpacing()}, true);
    ForVisibleRows(static_cast<int>(matches.size()), [&](int row) {
        const FolderEntry& entry = *matches[static_cast<std::size_t>(row)];
        ImGui::PushStyleColor(ImGuiCol_Text, entry.IsFolder ? AccentColor : ImGui::GetColorU32(ImGuiCol_Text));
        const std::string label = ToLabel(entry.Name) + (entry.IsFolder ? "/" : "");
        // The second click of a double click would open whatever came under the mouse.
        if (ImGui::Selectable(label.c_str(), row == 0 && !typed.empty(), ImGuiSelectableFlags_DontClosePopups) &&
            ImGui::GetIO().MouseClickedLastCount[0] < 2) {
            chosen = folder_ / entry.Name;
        }
        ImGui::PopStyleColor();
    });
    ImGui::EndChild();

    if (isEntered) {
        if (const char* home = std::getenv("HOME"); home != nullptr && typed.starts_with("~/"))
            typed.replace(0, 1, home);
        std::error_code unknown;
        const bool isPath = matches.empty() || std::filesystem::exists(folder_ / typed, unknown);
        chosen = folder_ / (isPath ? typed : matches.front()->Name);
    }
    return chosen ? Go(*chosen) : std::nullopt;
}

std::optional<std::string> FileBrowser::Draw() {
    constexpr const char* title = "Open a model, an .hdr or an .fx";
    if (!isOpen_) return std::nullopt;
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(Em(40), display.x * 0.95F), std::min(Em(32), display.y * 0.9F)});
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return std::nullopt;
    Hint(ToLabel(folder_.string(), 400));
    std::optional<std::string> file = DrawEntries();
    if (ImGui::Button("Cancel") || file || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) {
        isOpen_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(WarningColor), "%s", ToLabel(error_, 400).c_str());
    ImGui::EndPopup();
    return file;
}

}  // namespace maquette::viewer
