#pragma once

#include "maquette/scene/scene.hpp"

namespace maquette::viewer {

/// How the model is shown. Panels change it freely, and the stage and the picture catch up before the next frame.
struct Settings {
    static constexpr int MaxInstances = 10000;

    int Variant = -1;
    int Instances = 1;
    maquette::Effect Effect;  ///< For every part. Null leaves each its own.

    maquette::Environment Environment;  ///< Null for the studio.
    bool ShowsEnvironment = false;
    Color Background{74, 79, 90};
    float ExposureStops = 0;
    ToneMapping Tone = ToneMapping::Neutral;
    bool Shadows = true;

    int Level = -1;  ///< -1 chooses by PixelError.
    float PixelError = 1;

    bool Wireframe = false;
    bool Skeleton = false;
    bool Bounds = false;
    bool Grid = false;
    DebugChannel Channel = DebugChannel::None;

    bool operator==(const Settings&) const = default;
};

}  // namespace maquette::viewer
