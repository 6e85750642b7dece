#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "viewer/input.hpp"

namespace maquette::viewer {

/// One thing that the user can ask for. The menus, the keys and the help are all made from one list of them.
struct Action {
    enum Traits { None = 0, Control = 1, Repeats = 2, WorksEmpty = 4, StartsGroup = 8 };

    std::string_view Menu;
    const char* Label = "";
    SDL_Keycode Key = SDLK_UNKNOWN;
    int Flags = None;
    std::function<void()> Run;
    const bool* Check = nullptr;  ///< What it toggles, if anything.
};

/// Without a model, only the actions that work empty can be had.
void RunShortcut(std::span<const Action> actions, const KeyPress& press, bool hasModel);
/// In ImGui's current menu bar.
void DrawMenus(std::span<const Action> actions, bool hasModel);
void DrawHelp(std::span<const Action> actions, bool& isOpen);

}  // namespace maquette::viewer
