#include "maquette/scene/scene.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scene/object_store.hpp"
#include "scene/render_queue.hpp"

namespace maquette {

using detail::Access;

struct detail::SceneState {
    SceneState(const GraphicsDevice& device, const SceneOptions& options)
        : Device(DeviceState::Borrow(device)), Workers(options.Executor ? options.Executor : Executor::Parallel()) {}

    const GraphicsDevice Device;
    const std::shared_ptr<const Executor> Workers;
    const std::shared_ptr<ObjectStore> Objects = std::make_shared<ObjectStore>();
    RenderQueue Queue;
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

void Scene::Update(float seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw ArgumentOutOfRangeException(fmt::format("A scene cannot be advanced by {} seconds.", seconds));
    }
    GetState().Objects->Advance(seconds, *GetState().Workers);
}

void Scene::Draw(const Matrix& view, const Matrix& projection) {
    detail::SceneState& state = GetState();
    state.Objects->Refresh(*state.Workers);
    state.Statistics = state.Queue.Draw(*state.Objects, Access::Get(state.Device), view, projection);
}

SceneStatistics Scene::GetStatistics() const { return GetState().Statistics; }

}  // namespace maquette
