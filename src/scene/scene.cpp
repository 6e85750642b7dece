#include "maquette/scene/scene.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "effects/environment_state.hpp"
#include "scene/object_store.hpp"
#include "scene/scene_renderer.hpp"

namespace maquette {

using detail::Access;

struct detail::SceneState {
    SceneState(const GraphicsDevice& device, const SceneOptions& options)
        : Device(DeviceState::Borrow(device)),
          Workers(options.Executor ? options.Executor : Executor::Parallel()),
          Renderer(options) {
        if (options.ShadowMapSize < 64 || options.ShadowMapSize > 8192) {
            throw ArgumentOutOfRangeException(
                fmt::format("ShadowMapSize is 64 to 8192, not {}.", options.ShadowMapSize));
        }
        if (std::isnan(options.ShadowDistance) || options.ShadowDistance <= 0) {
            throw ArgumentOutOfRangeException(fmt::format("ShadowDistance cannot be {}.", options.ShadowDistance));
        }
    }

    const GraphicsDevice Device;
    const std::shared_ptr<const Executor> Workers;
    const std::shared_ptr<ObjectStore> Objects = std::make_shared<ObjectStore>();
    SceneLook Look;
    SceneRenderer Renderer;
    SceneStatistics Statistics;
};

Scene::Scene(const ContentManager& content, const SceneOptions& options)
    : Scene(content.GetGraphicsDevice(), options) {}

Scene::Scene(const GraphicsDevice& device, const SceneOptions& options)
    : Handle(std::make_shared<detail::SceneState>(device, options)) {}

Object Scene::Spawn(const Model& model, const Matrix& world) {
    const detail::SceneState& state = GetState();
    if (!model) throw ArgumentNullException("The model to spawn is null.");
    detail::ModelGraph& graph = Access::Get(model);
    if (graph.Device != state.Device) throw ArgumentException("The model belongs to another GraphicsDevice.");
    return {state.Objects, state.Objects->Add(GetPrototype(graph), detail::ObjectStore::CheckWorld(world))};
}

void Scene::Remove(const Object& object) {
    detail::ObjectStore& store = object.GetStore();
    if (&store != GetState().Objects.get()) throw ArgumentException("The object belongs to another scene.");
    store.Remove(object.slot_);
}

std::size_t Scene::GetObjectCount() const { return GetState().Objects->GetCount(); }

Light SceneLight::Get() const { return GetState(); }

void SceneLight::Set(const Light& light) {
    if (const char* fault = light.FindFault())
        throw ArgumentException(fmt::format("The light cannot be used: {}.", fault));
    GetState() = light;
}

SceneLight Scene::AddLight(const Light& light) {
    auto added = Access::Wrap<SceneLight>(std::make_shared<Light>());
    added.Set(light);
    GetState().Look.Lights.push_back(Access::Share(added));
    return added;
}

void Scene::Remove(const SceneLight& light) {
    if (std::erase(GetState().Look.Lights, Access::Share(light)) == 0)
        throw ArgumentException("The light is not in this scene.");
}

Environment Scene::GetEnvironment() const { return GetState().Look.Environment; }

void Scene::SetEnvironment(const Environment& environment) {
    if (environment) Access::Get(GetState().Device).CheckOwns(Access::Get(environment).Backend, "environment");
    GetState().Look.Environment = environment;
}

bool Scene::GetBackgroundVisible() const { return GetState().Look.ShowsBackground; }

void Scene::SetBackgroundVisible(bool visible) { GetState().Look.ShowsBackground = visible; }

std::optional<ToneMapping> Scene::GetToneMapping() const { return GetState().Look.Tone; }

void Scene::SetToneMapping(std::optional<ToneMapping> mode) {
    if (mode && (*mode < ToneMapping::Neutral || *mode > ToneMapping::Linear)) {
        throw ArgumentOutOfRangeException("The tone mapping is unknown.");
    }
    GetState().Look.Tone = mode;
}

float Scene::GetExposure() const { return GetState().Look.Exposure; }

void Scene::SetExposure(float exposure) {
    if (!std::isfinite(exposure) || exposure < 0) {
        throw ArgumentOutOfRangeException(fmt::format("Exposure cannot be {}.", exposure));
    }
    GetState().Look.Exposure = exposure;
}

void Scene::Update(float seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw ArgumentOutOfRangeException(fmt::format("A scene cannot be advanced by {} seconds.", seconds));
    }
    GetState().Objects->Advance(seconds, *GetState().Workers);
    GetState().Look.Time += seconds;
}

double Scene::GetTime() const { return GetState().Look.Time; }

void Scene::SetTime(double seconds) {
    if (!(std::abs(seconds) <= std::numeric_limits<float>::max())) {
        throw ArgumentOutOfRangeException(fmt::format("A scene's time cannot be {}.", seconds));
    }
    GetState().Look.Time = seconds;
}

void Scene::Draw(const Matrix& view, const Matrix& projection) {
    detail::SceneState& state = GetState();
    state.Objects->Refresh(*state.Workers);
    state.Statistics = state.Renderer.Draw(state.Device, *state.Objects, state.Look, view, projection);
}

SceneStatistics Scene::GetStatistics() const { return GetState().Statistics; }

}  // namespace maquette
