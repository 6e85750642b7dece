#pragma once

#include <maquette/maquette.hpp>
#include <string>

/// Waits for what was drawn, and writes it as a PNG.
inline void SavePicture(maquette::GraphicsDevice& device, const std::string& path) {
    maquette::Image picture{.Width = device.GetBackBufferWidth(), .Height = device.GetBackBufferHeight()};
    picture.Pixels.resize(static_cast<std::size_t>(picture.Width) * static_cast<std::size_t>(picture.Height));
    device.GetBackBufferData(picture.Pixels);
    maquette::WriteFileAtomically(path, maquette::EncodePng(picture));
}
