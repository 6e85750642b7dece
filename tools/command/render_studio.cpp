#include "render_studio.hpp"

#include <utility>

#include "content_path.hpp"
#include "maquette/formats/load_environment.hpp"
#include "render_effects.hpp"

namespace maquette::command {

Studio::Studio(const RenderOptions& options) : options_(options) {
    LoadPanorama();
    if (!options.Effects.File.empty()) Open();
}

GraphicsDevice Studio::Open() {
    if (device_) return *device_;
    const RenderEffectFlags& flags = options_.Effects;
    std::optional<EffectFile> effectFile;
    if (!flags.File.empty()) effectFile = FindEffectFile(flags.File, options_.Model.Load.WithoutRoot(), flags.Compiler);
    if (!panorama_) LoadPanorama();
    GraphicsDevice device({.Width = options_.Width, .Height = options_.Height, .Adapter = options_.Device});
    if (panorama_) environment_ = Environment(device, *panorama_);
    panorama_.reset();
    if (effectFile) effect_ = MakeChosenEffect(device, *effectFile, options_);
    device_ = device;
    return device;
}

void Studio::Close() {
    effect_ = {};
    environment_ = {};
    device_.reset();
}

Subject Studio::Load(const std::string& file) {
    PhaseClock clock;
    InputFiles inputs;
    ModelData data = LoadModel(file, options_.Model, inputs);
    const Choices choices(data, options_);
    clock.End("load");
    const GraphicsDevice device = Open();
    clock.End("device");
    Model model = BuildModel(device, file, data, inputs, options_);
    clock.End("build");
    return {std::move(inputs), std::move(data), choices, std::move(model), std::move(clock)};
}

void Studio::LoadPanorama() {
    if (options_.Environment.empty()) return;
    const ContentPath path = FindContentPath(options_.Environment, "");
    panorama_ = LoadEnvironment(*path.Source, path.Name, {.Limits = options_.Model.Load.Limits});
}

}  // namespace maquette::command
