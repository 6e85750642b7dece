#include "maquette/scene/scene.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "effects/environment_state.hpp"
#include "scene/object_access.hpp"
#include "scene/scene_state.hpp"

namespace maquette {

using detail::Access;
using detail::ObjectAccess;

namespace {

void CheckCameraMatrix(const Matrix& matrix, std::string_view name) {
    if (matrix * 0 == Matrix::Identity * 0) return;
    throw ArgumentException(fmt::format("The {} matrix is not finite: {}", name, matrix.ToString()));
}

}  // namespace

detail::SceneState::SceneState(const GraphicsDevice& device, std::optional<ContentManager> content,
                               const SceneOptions& options)
    : Objects(std::make_shared<ObjectStore>(device, std::move(content),
                                            options.Executor ? options.Executor : Executor::Parallel())),
      Renderer(options) {
    if (options.ShadowMapSize < 64 || options.ShadowMapSize > 8192) {
        throw ArgumentOutOfRangeException(fmt::format("ShadowMapSize is 64 to 8192, not {}.", options.ShadowMapSize));
    }
    if (std::isnan(options.ShadowDistance) || options.ShadowDistance <= 0) {
        throw ArgumentOutOfRangeException(fmt::format("ShadowDistance cannot be {}.", options.ShadowDistance));
    }
}

Scene::Scene(const ContentManager& content, const SceneOptions& options)
    : Handle(std::make_shared<detail::SceneState>(content.GetGraphicsDevice(), content, options)) {}

Scene::Scene(const GraphicsDevice& device, const SceneOptions& options)
    : Handle(std::make_shared<detail::SceneState>(device, std::nullopt, options)) {}

Object Scene::Spawn(const Model& model, const Matrix& world) {
    const std::shared_ptr<detail::ObjectStore>& objects = GetState().Objects;
    if (!model) throw ArgumentNullException("The model to spawn is null.");
    detail::ModelGraph& graph = Access::Get(model);
    if (graph.Device != objects->GetDevice()) throw ArgumentException("The model belongs to another GraphicsDevice.");
    if (!detail::CanPlace(world)) {
        detail::RefusePlace(world,
                            fmt::format("a new object \"{}\"", graph.Meshes.empty() ? "" : graph.Meshes[0]->Name));
    }
    return ObjectAccess::MakeObject(objects, objects->Add(GetPrototype(graph), AffineMatrix::FromMatrix(world)));
}

void Scene::Remove(const Object& object) {
    detail::ObjectStore& store = ObjectAccess::GetStore(object);
    if (&store != GetState().Objects.get()) throw ArgumentException("The object belongs to another scene.");
    store.Remove(ObjectAccess::GetSlot(object));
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
    const GraphicsDevice& device = GetState().Objects->GetDevice();
    if (environment) Access::Get(device).CheckOwns(Access::Get(environment).Backend, "environment");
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

float Scene::GetPixelError() const { return GetState().Look.Levels.PixelError; }

void Scene::SetPixelError(float pixels) {
    if (!std::isfinite(pixels) || pixels < 0) {
        throw ArgumentOutOfRangeException(fmt::format("The pixel error cannot be {}.", pixels));
    }
    GetState().Look.Levels.PixelError = pixels;
}

std::optional<int> Scene::GetForcedLevel() const { return GetState().Look.Levels.Forced; }

void Scene::SetForcedLevel(std::optional<int> level) {
    if (level && *level < 0) throw ArgumentOutOfRangeException(fmt::format("There is no level of detail {}.", *level));
    GetState().Look.Levels.Forced = level;
}

std::optional<Color> Scene::GetWireframe() const { return GetState().Look.Wireframe; }

void Scene::SetWireframe(std::optional<Color> color) {
    const backend::Backend& device = *Access::Get(GetState().Objects->GetDevice()).Backend;
    if (color && !device.CanDrawWireFrames()) {
        throw GraphicsException(fmt::format("{} cannot draw wire frames.", device.GetAdapterName()));
    }
    GetState().Look.Wireframe = color;
}

DebugChannel Scene::GetDebugChannel() const { return GetState().Look.Channel; }

void Scene::SetDebugChannel(DebugChannel channel) {
    if (channel > DebugChannel::TextureCoordinates) {
        throw ArgumentOutOfRangeException(fmt::format("There is no DebugChannel {}.", static_cast<int>(channel)));
    }
    GetState().Look.Channel = channel;
}

void Scene::Update(float seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw ArgumentOutOfRangeException(fmt::format("A scene cannot be advanced by {} seconds.", seconds));
    }
    detail::SceneState& state = GetState();
    state.SlotsWithEvents.clear();
    state.Events.clear();
    state.Queries.Picker.GetCopies().Trim();
    state.Objects->Advance(seconds, state.SlotsWithEvents);
    for (const std::uint32_t slot : state.SlotsWithEvents) {
        for (const AnimationEvent& event : state.Objects->FindAnimator(slot)->GetEvents()) {
            state.Events.push_back({ObjectAccess::MakeObject(state.Objects, slot), event});
        }
    }
    state.Objects->UpdateChangingMeshes();
}

std::span<const ObjectEvent> Scene::GetEvents() const { return GetState().Events; }

double Scene::GetTime() const { return GetState().Objects->GetTime(); }

void Scene::SetTime(double seconds) {
    if (!(std::abs(seconds) <= std::numeric_limits<float>::max())) {
        throw ArgumentOutOfRangeException(fmt::format("A scene's time cannot be {}.", seconds));
    }
    GetState().Objects->SetTime(seconds);
}

void Scene::Draw(const Matrix& view, const Matrix& projection) {
    CheckCameraMatrix(view, "view");
    CheckCameraMatrix(projection, "projection");
    detail::SceneState& state = GetState();
    state.Queries.TestsLeftInFrame = detail::QueryState::TestsInADrawnFrame;
    state.Statistics = state.Renderer.Draw(*state.Objects, state.Look, view, projection);
}

SceneStatistics Scene::GetStatistics() const { return GetState().Statistics; }

}  // namespace maquette
