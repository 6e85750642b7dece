#include "render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <set>
#include <utility>

#include "console.hpp"
#include "content_path.hpp"
#include "json_writer.hpp"
#include "maquette/core/file_output.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/load_environment.hpp"
#include "render_effects.hpp"
#include "render_shadows.hpp"
#include "render_stage.hpp"

namespace maquette::command {
namespace {

/// Times the phases of a picture, each from the end of the last.
class PhaseClock {
public:
    void End(const char* phase) {
        const auto now = std::chrono::steady_clock::now();
        const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(now - start_).count();
        phases_.emplace_back(phase, static_cast<double>(microseconds) / 1000);
        start_ = now;
    }

    void Write(JsonWriter& json) const {
        json.BeginObject();
        for (const auto& [phase, milliseconds] : phases_) json.Key(phase).Value(milliseconds);
        json.EndObject();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::vector<std::pair<const char*, double>> phases_;
};

/// Drawing over transparent black leaves colours multiplied by their alpha, and a PNG wants them straight.
void Unpremultiply(std::span<Color> pixels) {
    for (Color& pixel : pixels) {
        if (pixel.A == 0 || pixel.A == 255) continue;
        const auto divide = [alpha = int{pixel.A}](int channel) { return (channel * 255 + alpha / 2) / alpha; };
        pixel = Color(divide(pixel.R), divide(pixel.G), divide(pixel.B), int{pixel.A});
    }
}

void PrintStatistics(const std::string& file, const GraphicsDevice& device, const SceneStatistics& statistics,
                     const PhaseClock& clock) {
    JsonWriter json;
    json.BeginObject().Key("file").Value(file).Key("device").Value(device.GetAdapterName());
    json.Key("instances").Value(statistics.Objects).Key("visible").Value(statistics.VisibleObjects);
    json.Key("drawCalls").Value(statistics.DrawCalls).Key("triangles").Value(statistics.Triangles);
    clock.Write(json.Key("milliseconds"));
    PrintResult(json.EndObject().GetText() + "\n");
}

void MakeFolder(const std::string& folder) {
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) throw Exception(fmt::format("{}: the folder cannot be made: {}", folder, failure.message()));
}

/// What all the pictures of a run share.
struct Studio {
    std::optional<EnvironmentData> Panorama;
    /// Made when it is first needed, so that a bad file is refused at once, with or without a driver.
    std::optional<GraphicsDevice> Device;
    maquette::Environment Environment;
    maquette::Effect Effect;  ///< Null unless --effect names one.
};

GraphicsDevice OpenDevice(Studio& studio, const RenderOptions& options) {
    if (studio.Device) return *studio.Device;
    GraphicsDevice device({.Width = options.Width, .Height = options.Height, .Adapter = options.Device});
    if (studio.Panorama) studio.Environment = Environment(device, *studio.Panorama);
    studio.Panorama.reset();
    studio.Device = device;
    return device;
}

Studio LoadStudio(const RenderOptions& options) {
    Studio studio;
    if (!options.Environment.empty()) {
        const ContentPath path = FindContentPath(options.Environment, "");
        studio.Panorama = LoadEnvironment(*path.Source, path.Name);
    }
    if (!options.Effects.File.empty()) {
        const EffectFile file =
            FindEffectFile(options.Effects.File, "", options.Effects.Compiler, options.Model.Strict);
        studio.Effect = MakeChosenEffect(OpenDevice(studio, options), file, options.Effects);
    }
    return studio;
}

void RenderFile(const std::string& file, const std::string& output, const RenderOptions& options, Studio& studio) {
    PhaseClock clock;
    const ModelData data = LoadModel(file, options.Model);
    const Choices choices(data, options);
    clock.End("load");
    GraphicsDevice device = OpenDevice(studio, options);
    clock.End("device");
    Model model = BuildModel(device, file, data, options);
    PrintWarnings(data.File, model.GetReport());
    if (choices.Variant) model.SetVariant(*choices.Variant);
    DressModel(model, data.File, studio.Effect, options.Effects);
    clock.End("build");

    Scene scene(device,
                {.ShadowMapSize = ChooseShadowMapSize(options.Instances, std::max(options.Width, options.Height))});
    scene.SetEnvironment(studio.Environment);
    scene.SetBackgroundVisible(options.Background.ShowsEnvironment);
    scene.SetToneMapping(options.Tone);
    scene.SetExposure(options.Exposure);
    scene.SetPixelError(options.PixelError);
    scene.SetTime(options.Model.Time);
    Stage stage;
    try {
        stage = SetStage(scene, device, model, data, choices, options);
    } catch (const ArgumentException& error) {
        throw Exception(fmt::format("{}: it is too large or too far away to frame: {}", data.File, error.what()));
    }
    clock.End("update");
    device.Clear(options.Background.Fill);
    scene.Draw(stage.Camera.View, stage.Camera.Projection);
    SceneStatistics statistics = scene.GetStatistics();
    if (stage.HasGround) {
        // The ground is no instance, and whenever one is in view so is the ground, whose bounds hold them all.
        --statistics.Objects;
        statistics.VisibleObjects -= std::min<std::size_t>(statistics.VisibleObjects, 1);
    }
    clock.End("record");

    Image picture{options.Width, options.Height};
    picture.Pixels.resize(static_cast<std::size_t>(options.Width) * static_cast<std::size_t>(options.Height));
    device.GetBackBufferData(picture.Pixels);
    clock.End("draw");
    if (options.Background.Fill.A == 0 && !options.Background.ShowsEnvironment) {
        Unpremultiply(picture.Pixels);
    } else {
        // An effect may write any alpha, as a game's window ignores it.
        for (Color& pixel : picture.Pixels) pixel.A = 255;
    }
    if (statistics.VisibleObjects == 0) PrintWarning(data.File + ": nothing is in view, so the picture is empty");
    if (WritesToFolder(options)) MakeFolder(options.Output);
    WriteFileAtomically(output, EncodePng(picture));
    clock.End("write");
    if (options.Stats) PrintStatistics(file, device, statistics, clock);
}

/// The file's own name with .png, and a number if an earlier picture of this run has taken that.
std::string ChooseName(const std::string& file, std::set<std::string>& taken) {
    const std::string stem = std::filesystem::path(file).stem().string();
    std::string name = stem + ".png";
    for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}-{}.png", stem, number);
    return name;
}

}  // namespace

bool WritesToFolder(const RenderOptions& options) {
    std::error_code unknown;
    return options.Files.size() > 1 || options.Output.ends_with('/') ||
           std::filesystem::is_directory(options.Output, unknown);
}

bool Render(const RenderOptions& options) {
    Studio studio = LoadStudio(options);
    if (!WritesToFolder(options)) {
        RenderFile(options.Files.front(), options.Output, options, studio);
        return true;
    }
    const std::filesystem::path folder = options.Output;
    bool allDrawn = true;
    std::set<std::string> taken;
    for (const std::string& file : options.Files) {
        try {
            RenderFile(file, (folder / ChooseName(file, taken)).string(), options, studio);
        } catch (const GraphicsException&) {
            throw;  // No later file would fare better.
        } catch (const Exception& error) {
            PrintError(error.what());
            allDrawn = false;
        }
    }
    return allDrawn;
}

}  // namespace maquette::command
