#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actions.hpp"
#include "file_browser.hpp"
#include "panels.hpp"
#include "viewer/session/picture.hpp"
#include "viewer/window.hpp"

namespace maquette::viewer {

/// Lays out the window: the menus, the picture, the timeline under it, the side bar, and what floats over them.
class Interface {
public:
    /// It keeps the references.
    Interface(Session& session, Picture& picture, Window& window, std::string adapter);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;

    /// Between ImGui::NewFrame and ImGui::Render.
    void Build(const std::optional<KeyPress>& press);
    void NoteFrame(float recording, std::optional<float> interval) { info_.NoteFrame(recording, interval); }

    bool WantsToQuit() const { return quits_; }
    /// Whether something shows that will go by itself, so that a frame is due now and then.
    bool IsWaiting() const { return !note_.empty(); }
    /// What the user has multiplied the size of text and panels by.
    float GetZoom() const { return zoom_; }

private:
    // In interface_actions.cpp.
    void AddFileActions();
    void AddCameraActions();
    void AddShowActions();
    void AddPlayActions();
    void AddWindowActions();
    void SaveScreenshot();

    void TakeKey(const KeyPress& press);
    void Browse() { browser_.Open(session_.ModelFile.GetWantedFile()); }
    /// Shows a label for a few seconds.
    void Tell(std::string note, double seconds = 3);
    void NoteLoad();
    float DrawMenuBar();
    float DrawSideBar(float top);
    void DrawTabs();

    Session& session_;
    Picture& picture_;
    Window& window_;
    std::vector<Action> actions_;
    FileBrowser browser_;
    ModelPanel model_;
    EffectPanel effect_;
    InfoPanel info_;
    std::string note_;
    double noteEnd_ = 0;
    int loadCount_ = 0;
    std::size_t warningCount_ = 0;
    Effect shownEffect_;
    std::string_view nextTab_;  // Empty unless one should come to the front.
    float sideBarEms_ = 23;
    float zoom_ = 1;
    bool showsPanels_ = true;
    bool showsHelp_ = false;
    bool quits_ = false;
};

}  // namespace maquette::viewer
