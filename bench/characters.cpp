// What animated characters cost: a frame of ten thousand in a scene, and the memory of their clips.

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "animate_workload.hpp"
#include "harness.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "maquette/scene/scene.hpp"

namespace maquette::bench {
namespace {

constexpr std::size_t CrowdSide = 100;
constexpr float CrowdSpacing = 4;

template <class T>
VertexAttribute ToAttribute(VertexElementUsage usage, VertexElementFormat format, std::vector<T> values) {
    return {usage, 0, format, sizeof(T), ToBytes(std::move(values))};
}

/// The rig with a triangle on each joint, so that every joint counts towards the palette and the bounds.
ModelData MakeCharacter() {
    std::mt19937 random(1);
    ModelData model = MakeRig(random);
    SkinData skin{.InverseBindMatrices = std::vector(JointCount, Matrix::Identity)};
    std::vector<Vector3> positions;
    std::vector<Color> joints;
    for (int joint = 0; joint < static_cast<int>(JointCount); ++joint) {
        skin.Joints.push_back(joint);
        positions.insert(positions.end(), {{-0.05F, 0, 0}, {0.05F, 0, 0}, {0, 0.2F, 0}});
        joints.insert(joints.end(), 3, Color(joint, 0, 0, 0));
    }
    const auto count = static_cast<std::uint32_t>(positions.size());
    using enum VertexElementUsage;
    model.VertexSets.push_back(
        {.Count = count,
         .Attributes = {ToAttribute(Position, VertexElementFormat::Vector3, positions),
                        ToAttribute(Normal, VertexElementFormat::Vector3, std::vector(count, Vector3(0, 0, 1))),
                        ToAttribute(BlendIndices, VertexElementFormat::Byte4, joints),
                        ToAttribute(BlendWeight, VertexElementFormat::Vector4,
                                    std::vector(count, Vector4(1, 0, 0, 0)))},
         .Bounds = {{-0.05F, 0, 0}, {0.05F, 0.2F, 0}}});
    model.Materials.emplace_back();
    model.Skins.push_back(std::move(skin));
    model.Parts.push_back({.Vertices = 0, .Material = 0, .NumVertices = count, .PrimitiveCount = count / 3});
    model.Meshes.push_back({.PartCount = 1});
    model.Meshes[0].Skin = 0;
    return model;
}

/// A square of characters, all in view. Each blends two clips, from a time of its own.
class BlendingCrowd {
public:
    explicit BlendingCrowd(const std::shared_ptr<const Executor>& executor)
        : device_({.Width = 320, .Height = 180, .Backend = GraphicsBackend::Recording}),
          model_(device_, MakeCharacter()),
          scene_(device_, {executor}) {
        std::mt19937 random(2);
        const auto place = [](std::size_t step) {
            return (static_cast<float>(step) - CrowdSide / 2.0F) * CrowdSpacing;
        };
        objects_.reserve(CrowdSide * CrowdSide);
        for (std::size_t i = 0; i < CrowdSide * CrowdSide; ++i) {
            objects_.push_back(
                scene_.Spawn(model_, Matrix::CreateTranslation(place(i % CrowdSide), place(i / CrowdSide), 0)));
            const ObjectAnimator animator = objects_.back().GetAnimator();
            animator->PlayBlend({{static_cast<int>(i % ClipCount)}, {static_cast<int>((i + 3) % ClipCount)}});
            animator->Seek(std::uniform_real_distribution<float>(0, ClipSeconds)(random));
        }
    }

    void RunFrame() {
        ++frame_;
        for (std::size_t i = 0; i < objects_.size(); ++i) {
            const float weight = static_cast<float>((i + frame_) % 99 + 1) / 100;
            objects_[i].GetAnimator()->SetBlendWeights({weight, 1 - weight});
        }
        scene_.Update(1.0F / 60);
        device_.Clear(Color::Black);
        scene_.Draw(Matrix::CreateLookAt({0, 0, 500}, Vector3::Zero, Vector3::Up),
                    Matrix::CreatePerspectiveFieldOfView(1, 16.0F / 9, 1, 1000));
        device_.Present();
    }

    void Check() const {
        const SceneStatistics statistics = scene_.GetStatistics();
        Require(
            statistics.Triangles == objects_.size() * JointCount,
            fmt::format("{} characters of {} triangles are drawn", statistics.VisibleObjects, statistics.Triangles));
    }

private:
    GraphicsDevice device_;
    Model model_;
    Scene scene_;
    std::vector<Object> objects_;
    std::size_t frame_ = 0;
};

std::vector<Reading> ReadCrowdFrame() {
    BlendingCrowd one(Executor::Serial());
    BlendingCrowd all(Executor::Parallel());
    const std::vector<double> times =
        TimeInTurn({{.Run = [&] { one.RunFrame(); }}, {.Run = [&] { all.RunFrame(); }}}, 40, Clock::Wall);
    one.Check();
    all.Check();
    return {{"A frame of 10,000 animated, blended characters, on one thread", times[0] * 1e3, "ms"},
            {"The same on all cores", times[1] * 1e3, "ms"}};
}

double CountClipBytes(const ModelData& model) {
    const AnimationSet animations(model);
    std::size_t bytes = 0;
    for (const AnimationClip& clip : animations.GetClips()) bytes += clip.GetSizeInBytes();
    return static_cast<double>(bytes);
}

/// A file spends on its clips what it grows by when they are added.
std::vector<Reading> ReadClipMemory() {
    ModelData model = MakeCharacter();
    ModelData still = model;
    still.Clips.clear();
    const auto getSize = [](const ModelData& data) {
        return EncodeModelData(data, "rig.glb").Files[0].Contents.size();
    };
    auto stored = static_cast<double>(getSize(model) - getSize(still));
    const double floatRatio = CountClipBytes(model) / stored;

    // As they are read from that file with its rotations in normalised shorts, which save two bytes a number.
    for (ClipData& clip : model.Clips) {
        for (ChannelData& channel : clip.Channels) {
            if (channel.Kind != ChannelKind::Rotation) continue;
            std::vector<float> values(channel.Values.begin(), channel.Values.end());
            for (float& value : values) value = std::round(value * 32767) / 32767;
            stored -= 2 * static_cast<double>(values.size());
            channel.Values = std::move(values);
        }
    }
    return {{"Clips in memory, over what a GLB spends on them", floatRatio, "times", 1},
            {"The same with rotations of 16 bits", CountClipBytes(model) / stored, "times", 1}};
}

}  // namespace

void AddCharacterBenchmarks(Suite& suite) {
    suite.Gauges.push_back({"characters_frame", ReadCrowdFrame});
    suite.Gauges.push_back({"clip_memory", ReadClipMemory});
}

}  // namespace maquette::bench
