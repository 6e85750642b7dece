#include "interface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "command/text.hpp"
#include "notices.hpp"
#include "theme.hpp"
#include "view_area.hpp"
#include "widgets.hpp"

namespace maquette::viewer {

Interface::Interface(Session& session, Picture& picture, Window& window, std::string adapter)
    : session_(session), picture_(picture), window_(window), info_(std::move(adapter)) {
    AddFileActions();
    AddCameraActions();
    AddShowActions();
    AddPlayActions();
    AddWindowActions();
}

void Interface::Tell(std::string note, double seconds) {
    note_ = std::move(note);
    noteEnd_ = ImGui::GetTime() + seconds;
}

void Interface::TakeKey(const KeyPress& press) {
    const bool isQuit = press.Control && press.Key == SDLK_q;
    if (!isQuit && (ImGui::GetIO().WantTextInput || browser_.IsOpen())) return;
    if (press.Key != SDLK_ESCAPE) return RunShortcut(actions_, press, session_.GetStage() != nullptr);
    // Escape takes away one thing at a time.
    if (std::exchange(showsHelp_, false) || DismissErrors(session_)) return;
    session_.Selected = {};
}

void Interface::NoteLoad() {
    if (std::exchange(shownEffect_, session_.Look.Effect) != session_.Look.Effect && session_.Look.Effect) {
        nextTab_ = "Effect";
    }
    if (loadCount_ == session_.GetLoadCount()) return;
    const Report& report = session_.GetStage()->GetModel().Report;
    warningCount_ = static_cast<std::size_t>(std::count_if(
        report.begin(), report.end(), [](const Diagnostic& entry) { return entry.Severity == Severity::Warning; }));
    const bool isFirst = std::exchange(loadCount_, session_.GetLoadCount()) == 0;
    if (session_.GetStage()->GetModel().Data.Meshes.empty()) {
        session_.Look.Skeleton = true;
        Tell("This model has no meshes, only bones", 6);
    } else if (isFirst) {
        Tell("Drag to orbit, right-drag to pan, scroll to zoom. F1 lists the keys.", 6);
    } else {
        Tell("Loaded " + ToFileLabel(session_.ModelFile.GetFile()));
    }
}

float Interface::DrawMenuBar() {
    if (!ImGui::BeginMainMenuBar()) return 0;
    DrawMenus(actions_, session_.GetStage() != nullptr);
    if (ImGui::MenuItem("Help")) showsHelp_ = !showsHelp_;
    ImGui::Dummy({Em(1), 0});
    ImGui::TextDisabled("%s", ToFileLabel(session_.ModelFile.GetFile()).c_str());
    if (warningCount_ > 0) {
        ImGui::PushStyleColor(ImGuiCol_Text, WarningColor);
        if (ImGui::MenuItem(command::Count(warningCount_, "warning", "warnings").c_str())) nextTab_ = "Info";
        ImGui::PopStyleColor();
    }
    const float height = ImGui::GetWindowHeight();
    ImGui::EndMainMenuBar();
    return height;
}

void Interface::DrawTabs() {
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_NoTooltip)) return;
    const auto tab = [this](const char* name, const auto& draw) {
        if (!ImGui::BeginTabItem(name, nullptr, nextTab_ == name ? ImGuiTabItemFlags_SetSelected : 0)) return;
        ImGui::BeginChild("contents");
        draw();
        ImGui::EndChild();
        ImGui::EndTabItem();
    };
    bool opens = false;
    tab("Model", [&] { model_.Draw(session_); });
    tab("Animate", [&] { DrawAnimationPanel(session_); });
    tab("Scene", [&] { opens = DrawScenePanel(session_); });
    tab("Effect", [&] { opens = effect_.Draw(session_); });
    tab("Info", [&] { info_.Draw(session_); });
    nextTab_ = {};
    ImGui::EndTabBar();
    if (opens) Browse();
}

float Interface::DrawSideBar(float top) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::floor(std::min(Em(sideBarEms_), display.x * 0.6F));
    BeginPane("side bar", {display.x - width, top}, {width, display.y - top});
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::SetCursorPos({0, 0});
    ImGui::PushClipRect({0, 0}, display, false);
    ImGui::InvisibleButton("edge", {Em(0.5F), std::max(display.y - top, 1.0F)});
    ImGui::PopClipRect();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) sideBarEms_ = std::max((width - ImGui::GetIO().MouseDelta.x + 0.5F) / Em(1), 14.0F);
    ImGui::SetCursorPos(start);
    DrawTabs();
    ImGui::End();
    return width;
}

void Interface::Build(const std::optional<KeyPress>& press) {
    if (press) TakeKey(*press);
    NoteLoad();
    const bool hasModel = session_.GetStage() != nullptr;
    ImVec2 end = ImGui::GetIO().DisplaySize;
    const float top = showsPanels_ ? DrawMenuBar() : 0;
    if (showsPanels_ && hasModel) end.x -= DrawSideBar(top);
    if (showsPanels_ && !session_.Player.GetClips().empty()) {
        const float height = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
        end.y -= height;
        BeginPane("timeline", {0, end.y}, {end.x, height});
        DrawTimeline(session_.Player);
        ImGui::End();
    }
    const Rectangle area(0, static_cast<int>(top), std::max(static_cast<int>(end.x), 1),
                         std::max(static_cast<int>(end.y - top), 1));
    session_.PictureSize = {area.Width, area.Height};
    if (hasModel) DrawViewArea(session_, picture_, area);
    if (!hasModel && !session_.IsLoading() && DrawWelcome(session_, area)) Browse();

    DrawProgress(session_, area);
    DrawErrors(session_, area);
    if (ImGui::GetTime() > noteEnd_) note_.clear();
    if (!note_.empty()) DrawNote(note_, area);
    if (showsHelp_ && !browser_.IsOpen()) DrawHelp(actions_, showsHelp_);
    if (const std::optional<std::string> file = browser_.Draw()) session_.Open(*file);
}

}  // namespace maquette::viewer
