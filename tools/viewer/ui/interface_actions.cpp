// What the menus and keys do.

#include <algorithm>
#include <cmath>

#include "command/console.hpp"
#include "command/text.hpp"
#include "interface.hpp"
#include "maquette/math/math_helper.hpp"
#include "widgets.hpp"

namespace maquette::viewer {
namespace {

/// The next of the numbers from -1 to before `count`.
int GetNextChoice(int chosen, std::size_t count) { return std::cmp_less(chosen + 1, count) ? chosen + 1 : -1; }

}  // namespace

void Interface::SaveScreenshot() {
    if (!picture_.GetTexture()) return;
    try {
        const std::string name = std::filesystem::path(session_.ModelFile.GetFile()).stem().string();
        const std::string path = picture_.Save("", name).string();
        Tell("Saved " + ToLabel(std::filesystem::absolute(path).string(), 400), 5);
        command::PrintResult(command::ToPrintable(path) + "\n");
    } catch (const std::exception& error) {
        session_.Problem = error.what();
    }
}

void Interface::AddFileActions() {
    const auto reload = [this] {
        for (LiveFile* file : session_.GetFiles()) file->Reload();
    };
    constexpr int always = Action::Control | Action::WorksEmpty;
    actions_.push_back({"File", "Open...", SDLK_o, always, [this] { Browse(); }});
    actions_.push_back({"File", "Reload", SDLK_F5, Action::WorksEmpty, reload});
    actions_.push_back({"File", "Save a screenshot", SDLK_p, Action::None, [this] { SaveScreenshot(); }});
    actions_.push_back({"File", "Quit", SDLK_q, always | Action::StartsGroup, [this] { quits_ = true; }});
}

void Interface::AddCameraActions() {
    const auto lookFrom = [this](float yaw, float pitch) {
        return [this, yaw, pitch] {
            session_.TakeCamera().TurnTo(yaw, pitch);
            session_.FrameAll();
        };
    };
    const auto nextCamera = [this] {
        const std::vector<CameraData>& cameras = session_.GetStage()->GetModel().Data.Cameras;
        if (cameras.empty()) return Tell("This model has no cameras");
        const int camera = session_.FileCamera = GetNextChoice(session_.FileCamera, cameras.size());
        Tell(camera < 0 ? "Orbit" : ToLabel(cameras[static_cast<std::size_t>(camera)].Name, "Camera", camera));
    };
    actions_.push_back({"Camera", "Frame the selection", SDLK_f, Action::None, [this] { session_.FrameSelection(); }});
    actions_.push_back(
        {"Camera", "Reset", SDLK_r, Action::None, lookFrom(OrbitCamera::HomeYaw, OrbitCamera::HomePitch)});
    actions_.push_back({"Camera", "From the front", SDLK_1, Action::StartsGroup, lookFrom(0, 0)});
    actions_.push_back({"Camera", "From the right", SDLK_2, Action::None, lookFrom(MathHelper::PiOver2, 0)});
    actions_.push_back({"Camera", "From above", SDLK_3, Action::None, lookFrom(0, MathHelper::PiOver2)});
    actions_.push_back({"Camera", "From behind", SDLK_4, Action::None, lookFrom(MathHelper::Pi, 0)});
    actions_.push_back({"Camera", "The file's next", SDLK_c, Action::StartsGroup, nextCamera});
}

void Interface::AddShowActions() {
    Settings& look = session_.Look;
    const auto addToggle = [this](const char* label, SDL_Keycode key, bool& value, int flags = Action::None) {
        actions_.push_back({"Show", label, key, flags, [&value] { value = !value; }, &value});
    };
    const auto nextChannel = [this, &look] {
        const std::size_t channel = (static_cast<std::size_t>(look.Channel) + 1) % ChannelNames.size();
        look.Channel = static_cast<DebugChannel>(channel);
        Tell(ChannelNames[channel]);
    };
    const auto nextVariant = [this, &look] {
        const std::vector<VariantData>& variants = session_.GetStage()->GetModel().Data.Variants;
        if (variants.empty()) return Tell("This model has no variants");
        const int variant = look.Variant = GetNextChoice(look.Variant, variants.size());
        Tell(variant < 0 ? "Default" : ToLabel(variants[static_cast<std::size_t>(variant)].Name, "Variant", variant));
    };
    addToggle("Wireframe", SDLK_w, look.Wireframe);
    addToggle("Skeleton", SDLK_k, look.Skeleton);
    addToggle("Bounds", SDLK_b, look.Bounds);
    addToggle("Grid", SDLK_g, look.Grid);
    addToggle("Shadows", SDLK_s, look.Shadows, Action::StartsGroup);
    addToggle("Environment", SDLK_e, look.ShowsEnvironment);
    actions_.push_back({"Show", "Next channel", SDLK_n, Action::StartsGroup, nextChannel});
    actions_.push_back({"Show", "Next variant", SDLK_v, Action::None, nextVariant});
}

void Interface::AddPlayActions() {
    Playback& player = session_.Player;
    const auto step = [&player](float seconds) {
        return [&player, seconds] {
            if (!player.GetClips().empty()) player.Hold(std::max(player.GetClip(), 0), player.GetTime() + seconds);
        };
    };
    actions_.push_back({"Play", "Play or pause", SDLK_SPACE, Action::None, [&player] { player.Toggle(); }});
    actions_.push_back({"Play", "Next clip", SDLK_DOWN, Action::StartsGroup, [&player] { player.PlayNext(1); }});
    actions_.push_back({"Play", "Previous clip", SDLK_UP, Action::None, [&player] { player.PlayNext(-1); }});
    actions_.push_back({"Play", "Rest pose", SDLK_0, Action::None, [&player] { player.Play(-1); }});
    actions_.push_back({"Play", "Step on", SDLK_RIGHT, Action::StartsGroup | Action::Repeats, step(1.0F / 30)});
    actions_.push_back({"Play", "Step back", SDLK_LEFT, Action::Repeats, step(-1.0F / 30)});
}

void Interface::AddWindowActions() {
    const auto togglePanels = [this] {
        showsPanels_ = !showsPanels_;
        if (!showsPanels_) Tell("H brings the panels back");
    };
    const auto zoom = [this](float step) { return [this, step] { zoom_ = std::clamp(zoom_ + step, 0.5F, 3.0F); }; };
    constexpr int always = Action::WorksEmpty;
    actions_.push_back({"Window", "Panels", SDLK_h, always, togglePanels, &showsPanels_});
    actions_.push_back({"Window", "Full screen", SDLK_F11, always, [this] { window_.ToggleFullScreen(); }});
    actions_.push_back({"Window", "Larger text", SDLK_EQUALS, always | Action::Control, zoom(0.125F)});
    actions_.push_back({"Window", "Smaller text", SDLK_MINUS, always | Action::Control, zoom(-0.125F)});
    actions_.push_back({"Window", "Keys", SDLK_F1, always, [this] { showsHelp_ = !showsHelp_; }, &showsHelp_});
}

}  // namespace maquette::viewer
