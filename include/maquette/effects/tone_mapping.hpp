#pragma once

namespace maquette {

/// How light becomes the colours of a target.
enum class ToneMapping {
    Neutral,  ///< Khronos PBR Neutral, which keeps base colours true, encoded as sRGB.
    Aces,     ///< A fit of the ACES film curve, encoded as sRGB.
    None,     ///< Clipped, and encoded as sRGB.
    Linear,   ///< Neither clipped nor encoded: for a float target and a program's own post-processing.
};

}  // namespace maquette
