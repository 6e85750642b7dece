#include <fmt/core.h>

#include <array>
#include <cfloat>

#include "panels.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

/// ImGui lets a typed NaN through its clamp.
void BoundedSlider(const char* id, float& value, float least, float most, const char* format) {
    float changed = value;
    ImGui::SliderFloat(id, &changed, least, most, format, ImGuiSliderFlags_AlwaysClamp);
    if (changed >= least && changed <= most) value = changed;
}

bool DrawLight(Session& session) {
    Settings& look = session.Look;
    Heading("Light");
    Field("Environment");
    bool opens = false;
    const std::string file = ToFileLabel(session.EnvironmentFile.GetFile());
    if (ImGui::BeginCombo("##environment", look.Environment ? file.c_str() : "Studio")) {
        if (ImGui::Selectable("Studio", !look.Environment)) session.CloseEnvironment();
        if (look.Environment) ImGui::Selectable((file + "##file").c_str(), true);
        opens = ImGui::Selectable("Open an .hdr...");
        ImGui::EndCombo();
    }
    Field("Background");
    std::array color = {look.Background.ToVector3().X, look.Background.ToVector3().Y, look.Background.ToVector3().Z};
    if (ImGui::ColorEdit3("##background", color.data(), ImGuiColorEditFlags_NoInputs)) {
        look.Background = Color(color[0], color[1], color[2]);
        look.ShowsEnvironment = false;
    }
    ImGui::SameLine(0, Em(1.4F));
    ImGui::Checkbox("Panorama", &look.ShowsEnvironment);
    Field("Exposure");
    BoundedSlider("##exposure", look.ExposureStops, -6, 6, "%+.1f stops");
    Field("Tone mapping");
    constexpr std::array names = {"Neutral", "ACES", "None"};
    int tone = static_cast<int>(look.Tone);
    ImGui::Combo("##tone", &tone, names.data(), names.size());
    look.Tone = static_cast<ToneMapping>(tone);
    Field("Shadows");
    ImGui::Checkbox("##shadows", &look.Shadows);
    return opens;
}

void DrawOverlayChoices(Settings& look) {
    Heading("Overlays");
    Field("Channel");
    int channel = static_cast<int>(look.Channel);
    ImGui::Combo("##channel", &channel, ChannelNames.data(), ChannelNames.size(), ChannelNames.size());
    look.Channel = static_cast<DebugChannel>(channel);
    const float second = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x * 0.4F;
    ImGui::Checkbox("Wireframe", &look.Wireframe);
    ImGui::SameLine(second);
    ImGui::Checkbox("Skeleton", &look.Skeleton);
    ImGui::Checkbox("Bounds", &look.Bounds);
    ImGui::SameLine(second);
    ImGui::Checkbox("Grid", &look.Grid);
}

void DrawDetail(Session& session) {
    Settings& look = session.Look;
    const Stage& stage = *session.GetStage();
    Heading("Crowd and detail");
    Field("Instances");
    ImGui::SliderInt("##instances", &look.Instances, 1, Settings::MaxInstances, "%d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    Tooltip("Ctrl+click to type a number");
    Field("Level of detail");
    if (stage.GetModel().LevelCount == 1) {
        ImGui::BeginDisabled(session.IsLoading() || session.HasGeneratedLevels());
        if (ImGui::Button(session.HasGeneratedLevels() ? "Cannot be simplified" : "Generate levels", {-FLT_MIN, 0})) {
            session.GenerateLevels();
        }
        ImGui::EndDisabled();
        Tooltip("The file has one level. This makes up to four more, and leaves the file as it is.");
    } else {
        Choice("##level", look.Level, -1, stage.GetModel().LevelCount, [](int level) {
            return level < 0 ? "By distance" : fmt::format("Level {}{}", level, level == 0 ? " (finest)" : "");
        });
        ImGui::BeginDisabled(look.Level >= 0);
        Field("Pixel error");
        BoundedSlider("##error", look.PixelError, 0, 16, "%.1f");
        ImGui::EndDisabled();
    }
    Fact("Triangles drawn", GroupDigits(stage.GetStatistics().Triangles));
}

}  // namespace

bool DrawScenePanel(Session& session) {
    const bool opens = DrawLight(session);
    DrawOverlayChoices(session.Look);
    DrawDetail(session);
    return opens;
}

}  // namespace maquette::viewer
