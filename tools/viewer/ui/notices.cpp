#include "notices.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "command/text.hpp"
#include "theme.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

/// A point of the area, by shares of its sides, and then moved by some heights of the font.
ImVec2 GetPointOf(const Rectangle& area, ImVec2 share, ImVec2 offset = {}) {
    return {std::floor(static_cast<float>(area.X) + static_cast<float>(area.Width) * share.x + Em(offset.x)),
            std::floor(static_cast<float>(area.Y) + static_cast<float>(area.Height) * share.y + Em(offset.y))};
}

float FitWidth(const Rectangle& area, float ems) {
    return std::max(std::min(Em(ems), static_cast<float>(area.Width) - Em(1.5F)), Em(4));
}

void DrawError(std::string_view message) {
    for (int line = 0; line < 8 && !message.empty(); ++line) {
        const std::size_t end = std::min(message.find('\n'), message.size() - 1);
        ImGui::TextWrapped("%s", ToLabel(message.substr(0, message[end] == '\n' ? end : end + 1), 700).c_str());
        message.remove_prefix(end + 1);
    }
}

void CenterNext(float width) { ImGui::SetCursorPosX(std::floor(std::max(ImGui::GetWindowWidth() - width, 0.0F) / 2)); }

void DrawCentered(const std::string& text, ImGuiCol color) {
    CenterNext(ImGui::CalcTextSize(text.c_str()).x);
    ImGui::TextColored(ImGui::GetStyleColorVec4(color), "%s", text.c_str());
}

}  // namespace

void DrawErrors(Session& session, const Rectangle& area) {
    const auto files = session.GetFiles();
    const auto hasError = [](const LiveFile* file) { return !file->GetError().empty(); };
    if (session.Problem.empty() && std::ranges::none_of(files, hasError)) return;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ErrorColor);
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(255, 255, 255, 40));
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, IM_COL32(240, 190, 190, 255));
    BeginCard("errors", GetPointOf(area, {0.5F, 0}, {0, 0.75F}), {0.5F, 0}, FitWidth(area, 52));
    std::string all = session.Problem;
    DrawError(session.Problem);
    for (const LiveFile* file : files) {
        if (!hasError(file)) continue;
        all += (all.empty() ? "" : "\n") + file->GetError();
        DrawError(file->GetError());
        const bool hasOlder = file->GetFile() == file->GetWantedFile();
        Hint(std::string(hasOlder ? "This is the last good version. " : "") + "The file loads again when it changes.");
    }
    if (ImGui::Button("Dismiss (Esc)")) DismissErrors(session);
    ImGui::SameLine();
    if (ImGui::Button("Copy")) ImGui::SetClipboardText(command::ToPrintable(all).c_str());
    ImGui::End();
    ImGui::PopStyleColor(3);
}

bool DismissErrors(Session& session) {
    bool hadAny = !std::exchange(session.Problem, {}).empty();
    for (LiveFile* file : session.GetFiles()) {
        hadAny = hadAny || !file->GetError().empty();
        file->DismissError();
    }
    return hadAny;
}

void DrawProgress(Session& session, const Rectangle& area) {
    if (!session.IsLoading()) return;
    const bool isAlone = session.GetStage() == nullptr;
    BeginCard("progress", isAlone ? GetPointOf(area, {0.5F, 0.5F}) : GetPointOf(area, {0.5F, 1}, {0, -3.5F}),
              {0.5F, isAlone ? 0.5F : 1}, FitWidth(area, 24), ImGuiWindowFlags_NoInputs);
    for (const LiveFile* file : session.GetFiles()) {
        const WatchedSource* load = file->GetProgress();
        if (load == nullptr) continue;
        ImGui::TextUnformatted(ToFileLabel(file->GetWantedFile()).c_str());
        // The pulse shows that the window is alive through a long step.
        const auto pulse = static_cast<float>(0.8 + 0.2 * std::sin(ImGui::GetTime() * 5));
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetColorU32(ImGuiCol_PlotHistogram, pulse));
        ImGui::ProgressBar(load->GetShareDone(), {-FLT_MIN, Em(0.4F)}, "");
        ImGui::PopStyleColor();
        ImGui::TextDisabled("%s (%s read)", load->GetStep(), command::CountBytes(load->GetBytesRead()).c_str());
    }
    ImGui::End();
}

void DrawNote(const std::string& text, const Rectangle& area) {
    ImGui::SetNextWindowBgAlpha(0.85F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {Em(0.7F), Em(0.4F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    BeginCard("note", GetPointOf(area, {0, 1}, {0.75F, -0.75F}), {0, 1}, 0,
              ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
    ImGui::PushTextWrapPos(FitWidth(area, 100) - Em(0.7F));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar(2);
}

bool DrawWelcome(const Session& session, const Rectangle& area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {Em(2), Em(2)});
    BeginCard("welcome", GetPointOf(area, {0.5F, 0.5F}), {0.5F, 0.5F}, FitWidth(area, 32));
    ImGui::PopStyleVar();
    ImGui::PushFont(GetTitleFont());
    DrawCentered("Drop a model here", ImGuiCol_Text);
    ImGui::PopFont();
    DrawCentered("glTF, GLB, XNB, CNB or CNJ", ImGuiCol_TextDisabled);
    ImGui::Dummy({0, Em(0.6F)});
    CenterNext(Em(14));
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_SliderGrab));
    const bool opens = ImGui::Button("Open a file (Ctrl+O)", {Em(14), Em(2.2F)});
    ImGui::PopStyleColor();
    ImGui::Dummy({0, Em(0.6F)});
    DrawCentered("An .hdr lights it, and an .fx shades it.", ImGuiCol_TextDisabled);
    DrawCentered("Each reloads when you save it. F1 lists the keys.", ImGuiCol_TextDisabled);
    for (const LiveFile* file : {&session.EffectFile, &session.EnvironmentFile}) {
        if (!file->GetFile().empty())
            DrawCentered(ToFileLabel(file->GetFile()) + " is ready for a model.", ImGuiCol_CheckMark);
    }
    ImGui::End();
    return opens;
}

}  // namespace maquette::viewer
