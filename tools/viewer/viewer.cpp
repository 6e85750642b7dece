#include "viewer.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>

#include "command/content_path.hpp"
#include "command/text.hpp"
#include "input.hpp"
#include "session/file_kinds.hpp"
#include "ui/interface.hpp"
#include "ui/theme.hpp"
#include "ui_renderer.hpp"
#include "window.hpp"

namespace maquette::viewer {
namespace {

using Clock = std::chrono::steady_clock;

float ToSeconds(Clock::duration duration) { return std::chrono::duration<float>(duration).count(); }

/// The frame loop. It draws only while something changes, and otherwise sleeps until an event or a look at the files.
class Viewer {
public:
    explicit Viewer(const command::ViewOptions& options)
        : window_(options.Size),
          // The panels smooth their own edges, and the picture has its own samples.
          device_({.MultiSampleCount = 0, .Surface = window_.MakeSurface(), .Adapter = options.Device}),
          renderer_(device_),
          session_(device_, {options.File, options.Environment, options.Effect, options.Model, options.StartsPaused}),
          picture_(device_),
          interface_(session_, picture_, window_, device_.GetAdapterName()),
          uiScale_(options.UiScale) {}

    command::ExitStatus Run() {
        while (!interface_.WantsToQuit()) {
            const bool isShown = window_.GetSizeInPixels().X > 0;
            const FrameInput input = input_.Gather(GetWait(isShown), window_.GetPixelRatio());
            if (input.Quits) break;
            for (const std::string& file : ChooseDropped(input.DroppedFiles)) session_.Open(file);
            // ImGui takes a frame to measure what appears, and another to place it. The first picture may be slow to
            // come, so the progress bar is given those frames first.
            const bool mayPoll = !isShown || ImGui::GetFrameCount() >= 2;
            if ((mayPoll && session_.Poll()) || input.HasEvents) framesDue_ = 3;
            UpdateTitle();
            if (window_.GetSizeInPixels().X > 0 && (IsBusy() || session_.IsLoading() || interface_.IsWaiting())) {
                DrawFrame(input);
            }
        }
        // A load that cannot be cancelled may take a while yet.
        window_.Hide();
        return session_.HasRefusedInput() ? command::ExitStatus::Failed : command::ExitStatus::Done;
    }

private:
    struct UiContext {
        UiContext() {
            ImGui::CreateContext();
            ImGui::GetIO().IniFilename = nullptr;
            ImGui::GetIO().LogFilename = nullptr;
        }
        UiContext(const UiContext&) = delete;
        UiContext& operator=(const UiContext&) = delete;
        ~UiContext() { ImGui::DestroyContext(); }
    };

    bool IsBusy() const { return framesDue_ > 0 || session_.IsMoving(); }

    int GetWait(bool isShown) {
        if (isShown && IsBusy()) return 0;
        return isShown && session_.IsLoading() ? 40 : static_cast<int>(LiveFile::WatchInterval.count());
    }

    void UpdateTitle() {
        const std::string name = std::filesystem::path(session_.ModelFile.GetFile()).filename().string();
        window_.SetTitle(name.empty() ? "Maquette" : command::ToPrintable(name) + " - Maquette");
    }

    void UpdateScale() {
        const float scale = std::clamp(uiScale_.value_or(window_.GetDisplayScale()) * interface_.GetZoom(), 0.5F, 4.0F);
        if (scale == appliedScale_) return;
        appliedScale_ = scale;
        ApplyTheme(scale);
        renderer_.UploadFonts();
    }

    void DrawFrame(const FrameInput& input) {
        const Clock::time_point start = Clock::now();
        const float elapsed = ToSeconds(start - lastFrame_);
        lastFrame_ = start;
        UpdateScale();
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {static_cast<float>(device_.GetBackBufferWidth()),
                          static_cast<float>(device_.GetBackBufferHeight())};
        io.DeltaTime = std::max(elapsed, 1e-4F);
        ImGui::NewFrame();
        interface_.Build(input.Press);
        ImGui::Render();
        input_.UpdateCursor();

        // Time spent asleep is not time that the clips or the camera have missed.
        session_.Update(wasMoving_ ? std::min(elapsed, 0.25F) : 1.0F / 60);
        const bool isDrawn = session_.GetStage() != nullptr && picture_.Refresh(session_);
        const float recording = ToSeconds(Clock::now() - start);
        device_.Clear(session_.Look.Background);
        renderer_.Draw(*ImGui::GetDrawData());
        device_.Present();
        if (isDrawn) interface_.NoteFrame(recording, wasMoving_ ? std::optional(elapsed) : std::nullopt);
        wasMoving_ = session_.IsMoving();

        // The panels show what Update and the picture found only in the frame after.
        framesDue_ = std::max(framesDue_ - 1, isDrawn ? 1 : 0);
        // Not every display has vertical sync.
        std::this_thread::sleep_until(start + std::chrono::microseconds(950000 / window_.GetRefreshRate()));
    }

    Window window_;
    GraphicsDevice device_;
    UiContext context_;
    Input input_;
    UiRenderer renderer_;
    Session session_;
    Picture picture_;
    Interface interface_;
    std::optional<float> uiScale_;
    float appliedScale_ = 0;
    int framesDue_ = 3;
    bool wasMoving_ = false;
    Clock::time_point lastFrame_ = Clock::now();
};

}  // namespace

command::ExitStatus RunViewer(const command::ViewOptions& options) {
    // A mistyped name deserves an answer at once, and no window.
    if (!options.File.empty()) command::FindContentPath(options.File, options.Model.Load.Root);
    for (const std::string& file : {options.Environment, options.Effect}) {
        if (!file.empty()) command::FindContentPath(file, "");
    }
    return Viewer(options).Run();
}

}  // namespace maquette::viewer
