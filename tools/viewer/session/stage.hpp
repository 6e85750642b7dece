#pragma once

#include <memory>
#include <span>
#include <vector>

#include "loaded_model.hpp"
#include "playback.hpp"
#include "settings.hpp"

namespace maquette::viewer {

/// The scene that shows a model: its copies on a grid, the light, and the ground that catches their shadows.
class Stage {
public:
    Stage(const GraphicsDevice& device, std::shared_ptr<LoadedModel> model);

    /// Makes the scene agree with the settings, and gives `playback` any new copies. If it throws, the old ones stay.
    void Apply(const Settings& settings, Playback& playback);
    /// An object has its effects as they stood when it was spawned, so the next Apply must spawn again.
    void NoteEffectChange() { isStale_ = true; }

    Scene GetScene() const { return scene_; }
    const LoadedModel& GetModel() const { return *model_; }
    /// Never empty after Apply.
    std::span<const Object> GetCopies() const { return copies_; }
    /// Around all the copies, given the box around one at the origin.
    BoundingBox Spread(const BoundingBox& one) const { return {one.Min + places_.Min, one.Max + places_.Max}; }
    /// Without the ground.
    SceneStatistics GetStatistics() const;
    /// Counts the times that copies were spawned.
    int GetRevision() const { return revision_; }

private:
    std::vector<Object> Spawn(Scene& scene, const Settings& settings);
    void Rebuild(const Settings& settings, Playback& playback);
    void Respawn(const Settings& settings, Playback& playback);

    GraphicsDevice device_;
    std::shared_ptr<LoadedModel> model_;
    std::vector<LightData> lights_;  // As the file has them.
    Scene scene_;
    std::vector<Object> copies_;
    BoundingBox places_;
    Settings applied_;
    bool isStale_ = false;
    int revision_ = 0;
};

}  // namespace maquette::viewer
