#include "input.hpp"

#include <imgui.h>

#include <cfloat>
#include <utility>

namespace maquette::viewer {
namespace {

/// ImGui has 512 keys. Letters go by their meaning, so that Ctrl+C is where the layout has it.
int ToKeyIndex(SDL_Keycode key) {
    if ((key & SDLK_SCANCODE_MASK) == 0) return key < 128 ? key : 0;
    const int index = 128 + (key & ~SDLK_SCANCODE_MASK);
    return index < 512 ? index : 0;
}

/// A held key's repeats are none: at a frame each they would pile up behind slow frames, and delay all that follows.
bool IsChangeOfState(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN) return event.key.repeat == 0;
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_KEYUP;
}

void TakeKey(const SDL_KeyboardEvent& event, FrameInput& input) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeysDown[ToKeyIndex(event.keysym.sym)] = event.type == SDL_KEYDOWN;
    io.KeyCtrl = (event.keysym.mod & KMOD_CTRL) != 0;
    io.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;
    io.KeyAlt = (event.keysym.mod & KMOD_ALT) != 0;
    if (event.type != SDL_KEYDOWN || io.KeyAlt || (event.keysym.mod & KMOD_GUI) != 0) return;
    input.Press = {event.keysym.sym, io.KeyCtrl, event.repeat != 0};
}

void TakeEvent(const SDL_Event& event, float pixelRatio, FrameInput& input) {
    ImGuiIO& io = ImGui::GetIO();
    const auto moveTo = [&](int x, int y) {
        io.MousePos = {static_cast<float>(x) * pixelRatio, static_cast<float>(y) * pixelRatio};
    };
    switch (event.type) {
        case SDL_QUIT: input.Quits = true; break;
        case SDL_MOUSEMOTION: moveTo(event.motion.x, event.motion.y); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            moveTo(event.button.x, event.button.y);
            // ImGui times clicks by their frames, which may be seconds apart.
            io.MouseDoubleClickTime = event.button.clicks > 1 ? FLT_MAX : 0;
            if (const int button = event.button.button; button <= SDL_BUTTON_RIGHT) {
                const int index = button == SDL_BUTTON_LEFT ? 0 : button == SDL_BUTTON_RIGHT ? 1 : 2;
                io.MouseDown[index] = event.type == SDL_MOUSEBUTTONDOWN;
            }
            break;
        case SDL_MOUSEWHEEL:
            io.MouseWheel += event.wheel.preciseY;
            io.MouseWheelH -= event.wheel.preciseX;
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: TakeKey(event.key, input); break;
        case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
        case SDL_DROPFILE:
            input.DroppedFiles.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
            break;
        case SDL_DROPTEXT: SDL_free(event.drop.file); break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) {
                io.MousePos = {-FLT_MAX, -FLT_MAX};
            }
            break;
        default: break;
    }
}

const char* GetClipboard(void* /*user*/) {
    static std::string copy;
    char* text = SDL_GetClipboardText();
    copy = text != nullptr ? text : "";
    SDL_free(text);
    return copy.c_str();
}

}  // namespace

Input::Input() {
    ImGuiIO& io = ImGui::GetIO();
    // In the order of ImGuiKey.
    constexpr SDL_Keycode keys[] = {SDLK_TAB,      SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,       SDLK_DOWN,   SDLK_PAGEUP,
                                    SDLK_PAGEDOWN, SDLK_HOME,   SDLK_END,    SDLK_INSERT,   SDLK_DELETE, SDLK_BACKSPACE,
                                    SDLK_SPACE,    SDLK_RETURN, SDLK_ESCAPE, SDLK_KP_ENTER, SDLK_a,      SDLK_c,
                                    SDLK_v,        SDLK_x,      SDLK_y,      SDLK_z};
    static_assert(std::size(keys) == ImGuiKey_COUNT);
    for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = ToKeyIndex(keys[key]);
    io.GetClipboardTextFn = GetClipboard;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
    for (const SDL_SystemCursor cursor : {SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_IBEAM, SDL_SYSTEM_CURSOR_SIZEALL,
                                          SDL_SYSTEM_CURSOR_SIZENS, SDL_SYSTEM_CURSOR_SIZEWE}) {
        cursors_.push_back(SDL_CreateSystemCursor(cursor));
    }
}

Input::~Input() {
    for (SDL_Cursor* cursor : cursors_) SDL_FreeCursor(cursor);
}

FrameInput Input::Gather(int milliseconds, float pixelRatio) {
    FrameInput input;
    SDL_Event event;
    if (held_) {
        event = *std::exchange(held_, std::nullopt);
    } else if (SDL_WaitEventTimeout(&event, milliseconds) == 0) {
        return input;
    }
    do {
        if (IsChangeOfState(event) && input.HasEvents) {
            held_ = event;
            break;
        }
        input.HasEvents = true;
        TakeEvent(event, pixelRatio, input);
    } while (!IsChangeOfState(event) && SDL_PollEvent(&event) != 0);
    return input;
}

void Input::UpdateCursor() {
    const auto wanted = static_cast<std::size_t>(ImGui::GetMouseCursor());
    SDL_Cursor* cursor = cursors_[wanted < cursors_.size() ? wanted : 0];
    if (cursor != nullptr && cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
}

}  // namespace maquette::viewer
