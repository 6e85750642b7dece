#pragma once

#include <optional>
#include <string>

#include "maquette/asset/environment_data.hpp"
#include "phase_clock.hpp"
#include "render.hpp"
#include "render_stage.hpp"

namespace maquette::command {

/// A file that is ready to draw.
struct Subject {
    InputFiles Inputs;  ///< The model's file, and those that it refers to.
    ModelData Data;
    command::Choices Choices;
    maquette::Model Model;
    PhaseClock Clock;
};

/// What all the pictures of a run share: the device, the environment and the effect. Each function throws Exception.
class Studio {
public:
    /// The options must outlive it.
    explicit Studio(const RenderOptions& options);

    /// The device is made when it is first needed, so that a bad file is refused at once, with or without a driver.
    GraphicsDevice Open();
    /// Lets go of the device and all that it holds, so that Open starts afresh.
    void Close();

    /// While it is open, this is safe on another thread.
    Subject Load(const std::string& file);

    // Null unless it is open and a flag names one.
    const Environment& GetEnvironment() const { return environment_; }
    const Effect& GetEffect() const { return effect_; }

private:
    void LoadPanorama();

    const RenderOptions& options_;
    std::optional<EnvironmentData> panorama_;  // Until it is on the device.
    std::optional<GraphicsDevice> device_;
    Environment environment_;
    Effect effect_;
};

}  // namespace maquette::command
