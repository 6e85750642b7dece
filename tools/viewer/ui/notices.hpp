#pragma once

// What floats over the picture. `area` is the picture's place in the window.

#include <string>

#include "viewer/session/session.hpp"

namespace maquette::viewer {

/// Each file's error and the session's problem, until they are fixed or dismissed.
void DrawErrors(Session& session, const Rectangle& area);
/// Returns whether there were any.
bool DismissErrors(Session& session);
/// A bar for each load that is under way.
void DrawProgress(Session& session, const Rectangle& area);
/// One line at the bottom left. It must be a label.
void DrawNote(const std::string& text, const Rectangle& area);
/// The first screen. Returns whether the user asked to open a file.
bool DrawWelcome(const Session& session, const Rectangle& area);

}  // namespace maquette::viewer
