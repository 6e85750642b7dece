#pragma once

#include <functional>

#include "render_files.hpp"
#include "render_studio.hpp"

namespace maquette::command {

struct Shot {
    Image First;                 ///< The first frame, if there is a sheet for it.
    SceneStatistics Statistics;  ///< Of the first frame.
    bool ShowsAnything = false;
};

/// Draws the subject's frames and writes them to `files`. With no files it draws only the first. Before each, it tells
/// `progress` what fraction is done. Throws Exception.
Shot Shoot(Subject& subject, Studio& studio, const PictureFiles& files, const RenderOptions& options,
           const std::function<void(double)>& progress);

}  // namespace maquette::command
