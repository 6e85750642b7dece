#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "panels.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

std::string GetClipLabel(const Playback& player, int clip) {
    return clip < 0 ? "Rest pose" : ToLabel(player.GetClips()[static_cast<std::size_t>(clip)].GetName(), "Clip", clip);
}

void DrawClips(Playback& player) {
    Heading("Clips");
    const int count = static_cast<int>(player.GetClips().size());
    if (count == 0) return Hint("This model has no clips.");
    const float room = ImGui::GetContentRegionAvail().y;
    const float most = std::max(player.GetMorphs().empty() ? room - Em(9) : room * 0.35F, Em(5));
    ImGui::BeginChild("clips",
                      {0, std::min(static_cast<float>(count + 1) * ImGui::GetTextLineHeightWithSpacing(), most)});
    ForVisibleRows(count + 1, [&](int row) {
        const int clip = row - 1;
        const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (ImGui::Selectable("##clip", clip == player.GetClip())) player.Play(clip);
        const std::string length =
            clip < 0 ? "" : fmt::format("{:.2f} s", player.GetClips()[static_cast<std::size_t>(clip)].GetDuration());
        const float left = right - ImGui::CalcTextSize(length.c_str()).x - Em(0.3F);
        const ImVec4 nameRoom(corner.x, corner.y, left - Em(0.5F), corner.y + Em(1.2F));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddText(nullptr, 0, corner, ImGui::GetColorU32(ImGuiCol_Text), GetClipLabel(player, clip).c_str(), nullptr,
                     0, &nameRoom);
        list.AddText({left, corner.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), length.c_str());
    });
    ImGui::EndChild();

    Field("Speed");
    if (float speed = player.GetSpeed();
        ImGui::SliderFloat("##speed", &speed, -2, 4, "%.1fx", ImGuiSliderFlags_AlwaysClamp)) {
        if (speed >= -2 && speed <= 4) player.SetSpeed(speed);
    }
    Field("Cross-fade");
    if (float fade = player.FadeSeconds;
        ImGui::SliderFloat("##fade", &fade, 0, 2, "%.2f s", ImGuiSliderFlags_AlwaysClamp)) {
        if (fade >= 0 && fade <= 2) player.FadeSeconds = fade;
    }
    Tooltip("How long the next clip takes to take over");
    Field("Loop");
    if (bool loops = player.GetLoop(); ImGui::Checkbox("##loop", &loops)) player.SetLoop(loops);
}

void DrawMorphs(Playback& player, const ModelData& data) {
    const std::span<const Playback::Morph> morphs = player.GetMorphs();
    if (morphs.empty()) return;
    Heading("Morph targets");
    if (std::ranges::any_of(morphs, [](const Playback::Morph& morph) { return morph.Held.has_value(); })) {
        ImGui::SameLine();
        if (ImGui::SmallButton("Reset")) {
            for (std::size_t index = 0; index < morphs.size(); ++index) {
                if (morphs[index].Held) player.HoldWeight(index, std::nullopt);
            }
        }
        Tooltip("Give the weights back to the clips");
    }
    const bool hasOneMesh = morphs.front().Mesh == morphs.back().Mesh;
    ForVisibleRows(static_cast<int>(morphs.size()), [&](int row) {
        const Playback::Morph& morph = morphs[static_cast<std::size_t>(row)];
        const std::string mesh = ToLabel(data.Meshes[static_cast<std::size_t>(morph.Mesh)].Name, "Mesh", morph.Mesh);
        Field(hasOneMesh ? ToLabel(morph.Name) : fmt::format("{} ({})", ToLabel(morph.Name), mesh));
        float weight = player.GetWeight(morph);
        if (ImGui::SliderFloat("##weight", &weight, 0, 1, "%.2f") && weight >= -100 && weight <= 100) {
            player.HoldWeight(static_cast<std::size_t>(row), weight);
        }
    });
}

bool DrawPlayButton(bool isPlaying) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(Em(2.4F), ImGui::GetFrameHeight());
    const bool isPressed = ImGui::Button("##play", size);
    Tooltip(isPlaying ? "Pause (Space)" : "Play (Space)");
    const auto at = [&](float x, float y) {
        return ImVec2(corner.x + size.x / 2 + Em(x), corner.y + size.y / 2 + Em(y));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    if (isPlaying) {
        list.AddRectFilled(at(-0.33F, -0.4F), at(-0.07F, 0.4F), color);
        list.AddRectFilled(at(0.13F, -0.4F), at(0.39F, 0.4F), color);
    } else {
        list.AddTriangleFilled(at(-0.3F, -0.42F), at(0.42F, 0), at(-0.3F, 0.42F), color);
    }
    return isPressed;
}

}  // namespace

void DrawAnimationPanel(Session& session) {
    DrawClips(session.Player);
    DrawMorphs(session.Player, session.GetStage()->GetModel().Data);
}

void DrawTimeline(Playback& player) {
    if (DrawPlayButton(player.GetClip() >= 0 && player.IsPlaying())) player.Toggle();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(Em(12), ImGui::GetContentRegionAvail().x / 3));
    const auto getLabel = [&](int clip) { return GetClipLabel(player, clip); };
    if (int clip = player.GetClip(); Choice("##clip", clip, -1, static_cast<int>(player.GetClips().size()), getLabel)) {
        player.Play(clip);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    // At rest the bar scrubs the first clip.
    const int clip = std::max(player.GetClip(), 0);
    const float duration = std::min(player.GetClips()[static_cast<std::size_t>(clip)].GetDuration(), 1e30F);
    const std::string format = fmt::format("%.2f / {:.2f} s", std::min(duration, 1e9F));
    float time = player.GetTime();
    const bool isMoved = ImGui::SliderFloat("##time", &time, 0, duration, format.c_str(),
                                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (isMoved || ImGui::IsItemActivated()) player.Hold(clip, time);
}

}  // namespace maquette::viewer
