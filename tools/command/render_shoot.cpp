#include "render_shoot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "maquette/core/exception.hpp"
#include "maquette/formats/animated_webp.hpp"
#include "maquette/formats/image_codec.hpp"
#include "render_effects.hpp"
#include "render_shadows.hpp"

namespace maquette::command {
namespace {

/// Drawing over transparent black leaves colours multiplied by their alpha, and a file wants them straight.
void Unpremultiply(std::span<Color> pixels) {
    for (Color& pixel : pixels) {
        if (pixel.A == 0 || pixel.A == 255) continue;
        const auto divide = [alpha = int{pixel.A}](int channel) { return (channel * 255 + alpha / 2) / alpha; };
        pixel = Color(divide(pixel.R), divide(pixel.G), divide(pixel.B), int{pixel.A});
    }
}

Image ReadPicture(GraphicsDevice& device, const RenderOptions& options) {
    Image picture = device.GetBackBufferImage();
    if (options.Background.Fill.A == 0 && !options.Background.ShowsEnvironment) {
        Unpremultiply(picture.Pixels);
    } else {
        // An effect may write any alpha, as a game's window ignores it.
        for (Color& pixel : picture.Pixels) pixel.A = 255;
    }
    return picture;
}

Scene MakeScene(const GraphicsDevice& device, const Environment& environment, const RenderOptions& options) {
    Scene scene(device,
                {.ShadowMapSize = ChooseShadowMapSize(options.Instances, std::max(options.Width, options.Height))});
    scene.SetEnvironment(environment);
    scene.SetBackgroundVisible(options.Background.ShowsEnvironment);
    scene.SetToneMapping(options.Tone);
    scene.SetExposure(options.Exposure);
    scene.SetPixelError(options.PixelError);
    return scene;
}

Stage SetStage(Scene& scene, const GraphicsDevice& device, Subject& subject, const RenderOptions& options) {
    try {
        return {scene, device, subject.Model, subject.Data, subject.Choices, options};
    } catch (const ArgumentException& error) {
        throw Exception(
            fmt::format("{}: it is too large or too far away to frame: {}", subject.Data.File, error.what()));
    }
}

SceneStatistics CountWithoutGround(const Scene& scene, const Stage& stage) {
    SceneStatistics statistics = scene.GetStatistics();
    if (stage.HasGround()) {
        // The ground is no instance, and whenever one is in view so is the ground, whose bounds hold them all.
        --statistics.Objects;
        statistics.VisibleObjects -= std::min<std::size_t>(statistics.VisibleObjects, 1);
    }
    return statistics;
}

/// Rounds each frame's end, so that the errors do not add up. Browsers show a frame of 10 ms or less for 100.
int GetFrameMilliseconds(float seconds, int frame, int frames) {
    const auto getStart = [&](int index) { return std::round(1000.0 * seconds * index / frames); };
    return static_cast<int>(std::clamp(getStart(frame + 1) - getStart(frame), 11.0, 3600e3));
}

}  // namespace

Shot Shoot(Subject& subject, Studio& studio, const PictureFiles& files, const RenderOptions& options,
           const std::function<void(double)>& progress) {
    PhaseClock& clock = subject.Clock;
    clock.Resume();
    GraphicsDevice device = studio.Open();
    if (subject.Choices.Variant) subject.Model.SetVariant(*subject.Choices.Variant);
    DressModel(subject.Model, subject.Data.File, studio.GetEffect(), options);
    clock.End("build");
    Scene scene = MakeScene(device, studio.GetEnvironment(), options);
    Stage stage = SetStage(scene, device, subject, options);

    Shot shot;
    AnimatedWebpEncoder animation;
    const bool writes = files.GetCount() > 0;
    const int frames = writes ? std::max(options.Frames, 1) : 1;
    for (int frame = 0; frame < frames; ++frame) {
        if (frame > 0 && options.SkipExisting && !options.Webp && files.Exists(frame)) continue;
        progress(static_cast<double>(frame) / frames);
        const Camera camera = stage.ShowFrame(frame);
        clock.End("update");
        device.SetRenderTarget(nullptr);  // A file that failed may have left one of its own.
        device.Clear(options.Background.Fill);
        scene.Draw(camera.View, camera.Projection);
        const SceneStatistics statistics = CountWithoutGround(scene, stage);
        if (frame == 0) shot.Statistics = statistics;
        shot.ShowsAnything = shot.ShowsAnything || statistics.VisibleObjects > 0;
        clock.End("record");
        Image picture = ReadPicture(device, options);
        clock.End("draw");
        if (writes && options.Webp) {
            animation.AddFrame(picture, GetFrameMilliseconds(stage.GetSeconds(), frame, frames));
            if (frame + 1 == frames) files.Write(0, animation.Encode());
        } else if (writes && !(options.SkipExisting && files.Exists(frame))) {
            files.Write(frame, EncodePng(picture));
        }
        clock.End("write");
        if (frame == 0 && !options.Sheet.empty()) shot.First = std::move(picture);
    }
    return shot;
}

}  // namespace maquette::command
