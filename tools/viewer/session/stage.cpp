#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "command/render_shadows.hpp"

namespace maquette::viewer {
namespace {

/// The ground is no part of the model, so it goes while the model's surfaces are examined.
bool HasGround(const Settings& settings) {
    return settings.Shadows && !settings.Wireframe && settings.Channel == DebugChannel::None;
}

/// Rows of about equal length and depth, with the first copy at the origin and the others beside and behind it.
std::vector<Vector3> PlaceCopies(int count, const BoundingBox& one) {
    const Vector3 size = one.Max - one.Min;
    const float largest = std::max({size.X, size.Y, size.Z});
    const auto step = [largest](float extent) { return largest > 0 ? std::max(extent * 1.2F, largest * 0.5F) : 1; };
    const float ideal = std::sqrt(static_cast<float>(count) * step(size.Z) / step(size.X));
    const int columns = std::clamp(static_cast<int>(std::ceil(ideal)), 1, count);
    std::vector<Vector3> places;
    places.reserve(static_cast<std::size_t>(count));
    for (int copy = 0; copy < count; ++copy) {
        const int row = copy / columns;
        const int aside = (copy % columns + 1) / 2 * (copy % columns % 2 == 0 ? -1 : 1);
        places.emplace_back(static_cast<float>(aside) * step(size.X), 0.0F, static_cast<float>(-row) * step(size.Z));
    }
    return places;
}

}  // namespace

Stage::Stage(const GraphicsDevice& device, std::shared_ptr<LoadedModel> model)
    : device_(device), model_(std::move(model)), lights_(model_->Model.GetLights()), scene_(device) {}

std::vector<Object> Stage::Spawn(Scene& scene, const Settings& settings) {
    model_->Model.SetVariant(settings.Variant);
    const std::vector<Vector3> places = PlaceCopies(settings.Instances, model_->RestBounds);
    std::vector<Object> copies;
    copies.reserve(places.size());
    try {
        for (const Vector3& place : places) {
            copies.push_back(scene.Spawn(model_->Model, Matrix::CreateTranslation(place)));
            if (settings.Effect) copies.back().SetEffect(settings.Effect);
        }
    } catch (...) {
        for (const Object& copy : copies) scene.Remove(copy);
        throw;
    }
    places_ = BoundingBox::CreateFromPoints(places);
    ++revision_;
    return copies;
}

void Stage::Rebuild(const Settings& settings, Playback& playback) {
    Scene scene(device_, {.ShadowMapSize = command::ChooseShadowMapSize(settings.Instances, 2048)});
    scene.SetTime(scene_.GetTime());
    scene.SetEnvironment(settings.Environment);
    model_->Model.SetLights(lights_);
    if (settings.Shadows && !command::TurnOnShadows(model_->Model)) command::AddKeyLight(scene, device_);
    std::vector<Object> copies = Spawn(scene, settings);
    if (HasGround(settings)) command::AddGround(scene, device_, Spread(model_->RestBounds));
    playback.SetCopies(copies);
    copies_ = std::move(copies);
    scene_ = scene;
}

void Stage::Respawn(const Settings& settings, Playback& playback) {
    std::vector<Object> copies = Spawn(scene_, settings);
    playback.SetCopies(copies);
    for (const Object& copy : copies_) scene_.Remove(copy);
    copies_ = std::move(copies);
}

void Stage::Apply(const Settings& settings, Playback& playback) {
    const bool isStale = std::exchange(isStale_, false);
    if (copies_.empty() || settings.Instances != applied_.Instances || settings.Shadows != applied_.Shadows ||
        HasGround(settings) != HasGround(applied_) || settings.Environment != applied_.Environment) {
        Rebuild(settings, playback);
    } else if (isStale || settings.Variant != applied_.Variant || settings.Effect != applied_.Effect) {
        Respawn(settings, playback);
    }
    applied_ = settings;
    scene_.SetBackgroundVisible(settings.ShowsEnvironment);
    scene_.SetExposure(std::exp2(settings.ExposureStops));
    scene_.SetToneMapping(settings.Tone);
    scene_.SetPixelError(settings.PixelError);
    scene_.SetForcedLevel(settings.Level < 0 ? std::nullopt : std::optional(settings.Level));
    scene_.SetWireframe(settings.Wireframe ? std::optional(Color(16, 18, 24, 150)) : std::nullopt);
    scene_.SetDebugChannel(settings.Channel);
}

SceneStatistics Stage::GetStatistics() const {
    SceneStatistics statistics = scene_.GetStatistics();
    if (!HasGround(applied_)) return statistics;
    // Whenever a copy is in view, so is the ground.
    for (std::size_t* count : {&statistics.Objects, &statistics.VisibleObjects, &statistics.VisibleMeshes}) {
        *count -= std::min<std::size_t>(*count, 1);
    }
    return statistics;
}

}  // namespace maquette::viewer
