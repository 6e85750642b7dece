// One frame of 100,000 objects on the CPU, against OpenSceneGraph. Nothing is rasterised in the time that is counted.

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <memory>

#include "harness.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/model/mesh_model.hpp"
#include "maquette/scene/scene.hpp"
#include "scene_osg.hpp"

namespace maquette::bench {
namespace {

constexpr std::size_t ObjectCount = 100000;
constexpr int FramesPerRun = 10;

std::vector<Model> MakeModels(const GraphicsDevice& device) {
    std::vector<std::shared_ptr<MeshModel>> shapes;
    for (std::size_t shape = 0; shape < Field::ShapeCount; ++shape) {
        ProceduralMeshModel::Triangles triangles;
        for (const Vector3& corner : MakeShape(shape)) {
            triangles.Indices.push_back(static_cast<std::uint32_t>(triangles.Vertices.size()));
            triangles.Vertices.push_back({corner, Vector3::Normalize(corner), {1, 0, 0, 1}, {}});
        }
        shapes.push_back(std::make_shared<ProceduralMeshModel>(device, triangles));
    }
    std::vector<Model> models;
    for (std::size_t material = 0; material < Field::MaterialCount; ++material) {
        PbrEffect effect(device);
        effect.SetMaterial({.BaseColor = {static_cast<float>(material) / 4, 0.5F, 0.5F, 1}});
        for (const std::shared_ptr<MeshModel>& shape : shapes) models.emplace_back(device, shape, effect);
    }
    return models;
}

/// The field as Maquette holds it.
class OurField {
public:
    OurField(const Field& field, GraphicsBackend backend, const Setting& setting)
        : field_(field),
          device_({.Width = 320, .Height = 180, .Backend = backend}),
          models_(MakeModels(device_)),
          scene_(device_, {setting.Executor}) {}

    void Spawn() {
        objects_.reserve(field_.Worlds.size());
        for (std::size_t index = 0; index < field_.Worlds.size(); ++index) {
            objects_.push_back(scene_.Spawn(models_[field_.Kinds[index]], field_.Worlds[index]));
        }
    }

    void Move(const Vector3& drift) {
        for (std::size_t index = 0; index < objects_.size(); ++index) {
            objects_[index].SetWorld(Shift(field_.Worlds[index], drift));
        }
    }

    void Record() {
        scene_.Update(1.0F / 60);
        device_.Clear(Color::Black);
        scene_.Draw(field_.View, field_.Projection);
    }

    void RunFrame() {
        Record();
        device_.Present();
    }

    /// Presents, and waits until the picture is drawn.
    void Finish() {
        std::vector<Color> pixels(std::size_t{320} * 180);
        device_.GetBackBufferData(pixels);
        device_.Present();
    }

    SceneStatistics GetStatistics() const { return scene_.GetStatistics(); }

    /// The middle of an object's bounds.
    Vector3 GetPlace(std::size_t index) const {
        const BoundingBox box = objects_[index].GetBounds().value();
        return (box.Min + box.Max) / 2;
    }

private:
    const Field& field_;
    GraphicsDevice device_;
    std::vector<Model> models_;
    Scene scene_;
    std::vector<Object> objects_;
};

struct Fields {
    explicit Fields(const Setting& setting)
        : Plan(setting.Scaled(ObjectCount)), Ours(Plan, GraphicsBackend::Recording, setting) {
        Ours.Spawn();
    }

    Field Plan;
    OurField Ours;
    std::list<OsgField> Peers;
};

/// Every run shows the same frames, so that all sides end on the same one.
template <class Implementation>
void RunFrames(Implementation& field, bool moving) {
    for (int frame = 0; frame < FramesPerRun; ++frame) {
        if (moving) field.Move(GetDrift(frame));
        field.RunFrame();
    }
}

void CheckCounts(const Fields& fields) {
    const SceneStatistics ours = fields.Ours.GetStatistics();
    Require(ours.DrawCalls == Field::ShapeCount * Field::MaterialCount, fmt::format("{} draws", ours.DrawCalls));
    Require(ours.VisibleObjects * 10 >= ours.Objects * 99 / 100, "less than a tenth is in view");
    for (const OsgField& peer : fields.Peers) {
        // One object may graze a plane, where floats and doubles round apart.
        const FieldCounts theirs = peer.GetCounts();
        const auto agree = [](std::uint64_t a, std::uint64_t b, std::uint64_t most) {
            return std::max(a, b) - std::min(a, b) <= most;
        };
        Require(agree(ours.VisibleObjects, theirs.Objects, 1) && agree(ours.Triangles, theirs.Triangles, 32),
                fmt::format("{} objects of {} triangles are in view, and OpenSceneGraph finds {} of {}",
                            ours.VisibleObjects, ours.Triangles, theirs.Objects, theirs.Triangles));
    }
}

/// Counts alone would not show a few objects that stayed behind.
void CheckPlaces(const Fields& fields) {
    for (const OsgField& peer : fields.Peers) {
        for (std::size_t index = 0; index < fields.Plan.Worlds.size(); ++index) {
            const float error = Vector3::Distance(fields.Ours.GetPlace(index), peer.GetPlace(index));
            Require(error < 1e-3F, fmt::format("object {} is {} away from OpenSceneGraph's", index, error));
        }
    }
}

Comparison PrepareFields(const Setting& setting, bool moving) {
    const auto fields = std::make_shared<Fields>(setting);
    Comparison comparison{.Ours = {.Run = [=] { RunFrames(fields->Ours, moving); }},
                          .Check =
                              [=] {
                                  CheckCounts(*fields);
                                  CheckPlaces(*fields);
                              },
                          .Frames = FramesPerRun};
    if (!setting.WithPeers) return comparison;
    for (const OsgField::Layout layout : {OsgField::Layout::Flat, OsgField::Layout::Octree}) {
        OsgField* peer = &fields->Peers.emplace_back(fields->Plan, layout);
        comparison.Peers.push_back(
            {layout == OsgField::Layout::Flat ? "OpenSceneGraph, flat" : "OpenSceneGraph, octree",
             [=] { RunFrames(*peer, moving); }});
    }
    return comparison;
}

std::vector<Reading> ReadObjectMemory() {
    const Field plan(ObjectCount);
    OurField field(plan, GraphicsBackend::Recording, {});
    field.RunFrame();
    const MemoryWatch watch;
    field.Spawn();
    for (int frame = 0; frame < 100; ++frame) field.RunFrame();
    return {{"A static one-mesh object, with its handle and its share of a frame",
             static_cast<double>(watch.GetGrowth()) / ObjectCount, "bytes", 256}};
}

std::vector<Reading> ReadVulkanRecording() {
    const Field plan(ObjectCount);
    OurField field(plan, GraphicsBackend::Vulkan, {});
    field.Spawn();
    const Side record{.Run = [&field] { field.Record(); }, .Reset = [&field] { field.Finish(); }};
    return {{"Recording the frame of scene_static on Vulkan", TimeInTurn({record}, 25, Clock::Cpu)[0] * 1e3, "ms"}};
}

}  // namespace

void AddSceneBenchmarks(Suite& suite) {
    suite.Benchmarks.push_back(
        {"scene_static", [](const Setting& setting) { return PrepareFields(setting, false); }, 8});
    suite.Benchmarks.push_back(
        {"scene_moving", [](const Setting& setting) { return PrepareFields(setting, true); }, 12});
    suite.Gauges.push_back({"scene_memory", ReadObjectMemory});
    suite.Gauges.push_back({"scene_vulkan", ReadVulkanRecording});
}

}  // namespace maquette::bench
