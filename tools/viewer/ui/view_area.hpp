#pragma once

#include "viewer/session/picture.hpp"

namespace maquette::viewer {

/// Shows the picture, and turns the mouse on it into moves of the camera and picks.
void DrawViewArea(Session& session, const Picture& picture, const Rectangle& area);

}  // namespace maquette::viewer
