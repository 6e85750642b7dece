#pragma once

// The tabs of the side bar, and the timeline. Each fills ImGui's current window, and needs a session with a stage.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "viewer/session/session.hpp"

namespace maquette::viewer {

/// The file's scenes, variants and cameras, the bone tree, and the selection.
class ModelPanel {
public:
    void Draw(Session& session);

private:
    void DrawTree(Session& session, float height);
    void DrawRow(Session& session, int bone, float indent);

    std::array<char, 128> filter_{};
    Selection shown_;  // The tree scrolls to a selection that it did not make.
    int loadCount_ = 0;
    std::vector<int> meshOfBone_;  // The first that each places, or -1.
};

/// Clips and morph targets.
void DrawAnimationPanel(Session& session);
/// One line: play, the clip, and a bar to scrub.
void DrawTimeline(Playback& player);

/// Light, overlays, levels of detail and the crowd. Returns whether the user asked to open a file.
bool DrawScenePanel(Session& session);

inline constexpr std::array ChannelNames = {"Shaded",   "Normals",   "Base colour", "Roughness",
                                            "Metallic", "Occlusion", "Emissive",    "Texture coordinates"};

/// The techniques and parameters of the chosen .fx, or else of the model's own effects.
class EffectPanel {
public:
    /// Returns whether the user asked to open a file.
    bool Draw(Session& session);

private:
    struct Entry {
        maquette::Effect Effect;
        std::string Label;
    };

    Effect ChooseOwnEffect(Session& session);

    std::vector<Entry> effects_;
    std::array<int, 2> listedFor_{};  // The load and the variant.
    Selection followed_;
    int chosen_ = 0;
};

/// What the last frames cost, what the file holds, and its import report.
class InfoPanel {
public:
    explicit InfoPanel(std::string adapter) : adapter_(std::move(adapter)) {}

    /// Of a frame that drew the model. `interval` is since the frame before, if they ran back to back. In seconds.
    void NoteFrame(float recording, std::optional<float> interval);
    void Draw(Session& session);

private:
    void DrawFrameStatistics(const Stage& stage);

    std::string adapter_;
    std::vector<float> intervals_;  // In milliseconds, the oldest first.
    float recording_ = 0;
};

void DrawReport(const Report& report);

}  // namespace maquette::viewer
