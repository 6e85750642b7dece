#include "harness/exercise.hpp"

#include <algorithm>

#include "maquette/content/content_manager.hpp"
#include "maquette/scene/scene.hpp"

namespace maquette::fuzz {
namespace {

/// Of a model's clips and variants. More would cost time and reach no other code.
constexpr std::size_t MostTried = 4;

int CountTried(std::size_t count) { return static_cast<int>(std::min(count, MostTried)); }

}  // namespace

LoadOptions GetLoadOptions() {
    return {.Limits = {.MaxFileBytes = 1 << 20,
                       .MaxExpandedBytes = 4 << 20,
                       .MaxImageSide = 256,
                       .MaxCount = 1 << 14,
                       .MaxEffectTokens = 1 << 16},
            .Executor = Executor::Serial()};
}

EffectOptions GetEffectOptions() { return {.Limits = GetLoadOptions().Limits, .CacheFolder = ""}; }

GraphicsDevice GetDevice() {
    static const GraphicsDevice device({.Width = 64, .Height = 64, .Backend = GraphicsBackend::Recording});
    return device;
}

void PoseAndDraw(const Model& model) {
    GraphicsDevice device = GetDevice();
    const Vector3 eye(1, 2, 30);
    const Matrix view = Matrix::CreateLookAt(eye, Vector3::Zero, Vector3::Up);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(2, 1, 0.1F, 1e5F);
    model.Draw(Matrix::Identity, view, projection);

    Scene scene(device, {.Executor = Executor::Serial(), .ShadowMapSize = 64});
    scene.AddLight({.Direction = {1, -2, -1}, .CastsShadows = true});
    Object object = scene.Spawn(model);
    scene.Spawn(model, Matrix::CreateScale(-1, 2, 1));
    const auto drawFrame = [&](float seconds) {
        scene.Update(seconds);
        scene.Draw(view, projection);
        device.Present();
    };
    drawFrame(0);
    for (int clip = 0; clip < CountTried(model.GetAnimations()->GetClips().size()); ++clip) {
        object.Play(clip, {.FadeIn = 0.5F});
        drawFrame(0.3F);
        drawFrame(1.1F);
    }
    for (int variant = 0; variant < CountTried(model.GetVariants().size()); ++variant) {
        object.SetVariant(variant);
        drawFrame(0);
    }
    scene.Raycast({eye, -eye});
}

void ExerciseModel(const std::shared_ptr<const FileSource>& source, std::string_view name) {
    ContentManager content(GetDevice(), source, GetLoadOptions(), GetEffectOptions());
    PoseAndDraw(content.Load<Model>(name));
}

}  // namespace maquette::fuzz
