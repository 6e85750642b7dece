#pragma once

#include <SDL.h>

#include <optional>
#include <string>
#include <vector>

namespace maquette::viewer {

struct KeyPress {
    SDL_Keycode Key = SDLK_UNKNOWN;
    bool Control = false;
    bool IsRepeat = false;
};

/// What came for one frame, besides what ImGui was told.
struct FrameInput {
    bool HasEvents = false;
    bool Quits = false;
    std::optional<KeyPress> Press;
    std::vector<std::string> DroppedFiles;
};

/// Hands SDL's events to ImGui, whose context must outlive it.
///
/// ImGui sees only the state at each frame. So a frame takes at most one change of a button or a key, and the rest wait
/// for the next: no click is lost or misplaced, however slow the frames are.
class Input {
public:
    Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    /// Waits up to `milliseconds` for the first event.
    FrameInput Gather(int milliseconds, float pixelRatio);
    /// Shows the cursor that ImGui asked for.
    void UpdateCursor();

private:
    std::optional<SDL_Event> held_;
    std::vector<SDL_Cursor*> cursors_;  // By ImGuiMouseCursor.
};

}  // namespace maquette::viewer
