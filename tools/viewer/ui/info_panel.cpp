#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "command/text.hpp"
#include "panels.hpp"
#include "theme.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

void DrawContents(const LoadedModel& model) {
    const SceneCounts& counts = model.Report.Counts;
    const Vector3 size = model.RestBounds.Max - model.RestBounds.Min;
    const auto count = [](std::size_t number, const char* one, const char* several) {
        return command::OnlyIf(number > 0, GroupDigits(number) + " " + (number == 1 ? one : several));
    };
    Heading("File");
    Fact("Format", ToLabel(model.Data.Format));
    Fact("Size", fmt::format("{:.4g} x {:.4g} x {:.4g}", size.X, size.Y, size.Z));
    Fact("Holds",
         command::JoinFacts({count(counts.Nodes, "bone", "bones"), count(counts.MeshPlacements, "mesh", "meshes"),
                             count(counts.Materials, "material", "materials"), count(counts.Images, "image", "images"),
                             count(counts.Skins, "skin", "skins"), count(counts.Clips, "clip", "clips"),
                             count(counts.Cameras, "camera", "cameras"), count(counts.Lights, "light", "lights")}));
}

}  // namespace

void DrawReport(const Report& report) {
    constexpr std::size_t most = 200;
    std::size_t shown = 0;
    for (const Severity severity : {Severity::Warning, Severity::Info}) {
        const ImU32 color = severity == Severity::Warning ? WarningColor : ImGui::GetColorU32(ImGuiCol_TextDisabled);
        for (const Diagnostic& entry : report) {
            if (entry.Severity != severity || ++shown > most) continue;
            ImGui::PushStyleColor(ImGuiCol_Text, color);
            ImGui::TextWrapped("%s  %s", ToLabel(entry.Code).c_str(), ToLabel(entry.Subject).c_str());
            ImGui::PopStyleColor();
            ImGui::TextWrapped("%s", ToLabel(entry.Message, 600).c_str());
            ImGui::Spacing();
        }
    }
    if (shown > most)
        Hint(fmt::format("And {} more, which `maquette inspect --all` lists.", GroupDigits(shown - most)));
}

void InfoPanel::NoteFrame(float recording, std::optional<float> interval) {
    if (!interval) return;
    recording_ = recording;
    if (intervals_.size() == 120) intervals_.erase(intervals_.begin());
    intervals_.push_back(*interval * 1000);
}

void InfoPanel::DrawFrameStatistics(const Stage& stage) {
    const SceneStatistics statistics = stage.GetStatistics();
    Heading("Frame");
    Fact("Device", ToLabel(adapter_));
    if (intervals_.empty()) {
        Fact("Frame time", "Move or play to measure");
    } else {
        const auto recent = std::span(intervals_).last(std::min<std::size_t>(intervals_.size(), 20));
        const float mean = std::accumulate(recent.begin(), recent.end(), 0.0F) / static_cast<float>(recent.size());
        Fact("Frame time", fmt::format("{:.1f} ms, {:.0f} a second", mean, 1000 / mean));
        ImGui::PlotLines("##times", intervals_.data(), static_cast<int>(intervals_.size()), 0, nullptr, 0,
                         std::ranges::max(intervals_) * 1.2F, {ImGui::GetContentRegionAvail().x, Em(2.6F)});
        Fact("CPU time", fmt::format("{:.2f} ms", recording_ * 1000));
        Tooltip("To update, pose, cull and record a frame, with these panels");
    }
    Fact("In view",
         fmt::format("{} of {}, with {}", GroupDigits(statistics.VisibleObjects), GroupDigits(statistics.Objects),
                     command::Count(statistics.VisibleMeshes, "mesh", "meshes")));
    Fact("Draw calls", GroupDigits(statistics.DrawCalls));
    Fact("Triangles", GroupDigits(statistics.Triangles));
    Tooltip("Of every pass, shadows too");
}

void InfoPanel::Draw(Session& session) {
    const LoadedModel& model = session.GetStage()->GetModel();
    DrawFrameStatistics(*session.GetStage());
    DrawContents(model);
    Heading("Import report");
    if (model.Report.empty()) Hint("Nothing was repaired, approximated or left out.");
    DrawReport(model.Report);
}

}  // namespace maquette::viewer
