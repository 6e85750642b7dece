#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/load_model_data.hpp"

namespace maquette {
namespace {

ModelData LoadCharacter() {
    return LoadModelData(FolderSource(MAQUETTE_CHARACTER_FOLDER), "character.glb", {.Strict = true});
}

/// The largest change of any component from one key to another.
float GetChange(const ChannelData& channel, std::size_t from, std::size_t to) {
    const std::size_t width = channel.Values.size() / channel.Times.size();
    float change = 0;
    for (std::size_t i = 0; i < width; ++i) {
        change = std::max(change, std::abs(channel.Values[to * width + i] - channel.Values[from * width + i]));
    }
    return change;
}

TEST(Character, LoadsStrictlyWithATextureOnEveryPart) {
    const ModelData model = LoadCharacter();
    Report report;
    const auto images = DecodeImages(model, {.Strict = true}, report);
    EXPECT_TRUE(report.empty());
    ASSERT_FALSE(model.Parts.empty());
    for (const PartData& part : model.Parts) {
        const int image = model.Materials.at(static_cast<std::size_t>(part.Material)).GetMap(PbrMap::BaseColor).Image;
        EXPECT_TRUE(images.at(static_cast<std::size_t>(image)).has_value());
    }
}

TEST(Character, IsOpaqueSoThatAllOfItCastsShadows) {
    const ModelData model = LoadCharacter();
    ASSERT_EQ(model.Materials.size(), 2U);
    for (const MaterialData& material : model.Materials) EXPECT_EQ(material.Pbr.AlphaMode, AlphaMode::Opaque);
}

TEST(Character, IsTheSameOnEveryRun) {
    const FolderSource folder(MAQUETTE_CHARACTER_FOLDER);
    const Bytes first = folder.Read("character.glb", {});
    const Bytes second = folder.Read("again.glb", {});
    EXPECT_TRUE(std::equal(first.begin(), first.end(), second.begin(), second.end()));
}

TEST(Character, StandsOnTheGroundWithItsFaceTowardsPositiveZ) {
    const ModelData model = LoadCharacter();
    const auto getBounds = [&](std::string_view name) {
        const auto named = [name](const MeshData& mesh) { return mesh.Name == name; };
        const auto index = std::find_if(model.Meshes.begin(), model.Meshes.end(), named) - model.Meshes.begin();
        const PartData& part = model.Parts.at(model.Meshes.at(static_cast<std::size_t>(index)).FirstPart);
        return model.VertexSets.at(static_cast<std::size_t>(part.Vertices)).Bounds;
    };
    EXPECT_EQ(getBounds("Body").Min.Y, 0);
    EXPECT_GT(getBounds("Face").Min.Z, 0);
}

TEST(Character, HasOneSkinWhoseWeightsBlendBetweenJoints) {
    const ModelData model = LoadCharacter();
    ASSERT_EQ(model.Skins.size(), 1U);
    for (const MeshData& mesh : model.Meshes) EXPECT_EQ(mesh.Skin, 0) << mesh.Name;
    int blended = 0;
    for (const VertexData& vertices : model.VertexSets) {
        const VertexAttribute* weights = vertices.Find(VertexElementUsage::BlendWeight);
        ASSERT_NE(weights, nullptr);
        for (std::uint32_t i = 0; i < vertices.Count; ++i) blended += std::abs(weights->Get(i).X - 0.5F) < 0.4F ? 1 : 0;
    }
    EXPECT_GT(blended, 500);
}

TEST(Character, HasTwoExpressionsThatMoveItsFace) {
    const ModelData model = LoadCharacter();
    int moving = 0;
    for (const VertexData& vertices : model.VertexSets) {
        for (const MorphTargetData& target : vertices.MorphTargets) {
            const auto moves = [](const Vector3& offset) { return offset.Length() > 0.02F; };
            moving += std::any_of(target.Positions.begin(), target.Positions.end(), moves) ? 1 : 0;
        }
    }
    EXPECT_EQ(moving, 2);
}

TEST(Character, HasThreeClipsThatAnimateTheFace) {
    std::vector<std::string> names;
    const ModelData model = LoadCharacter();
    for (const ClipData& clip : model.Clips) {
        names.push_back(clip.Name);
        const auto morphs = [](const ChannelData& channel) { return channel.Kind == ChannelKind::MorphWeights; };
        EXPECT_TRUE(std::any_of(clip.Channels.begin(), clip.Channels.end(), morphs)) << clip.Name;
    }
    EXPECT_EQ(names, (std::vector<std::string>{"Idle", "Run", "Wave"}));
}

TEST(Character, LoopsCloseWithoutAJump) {
    const ModelData model = LoadCharacter();
    for (const ClipData& clip : model.Clips) {
        for (const ChannelData& channel : clip.Channels) {
            SCOPED_TRACE(clip.Name + ", target " + std::to_string(channel.Target));
            const std::size_t last = channel.Times.size() - 1;
            EXPECT_EQ(channel.Times[0], 0);
            EXPECT_EQ(channel.Times[last], clip.Duration);
            EXPECT_EQ(GetChange(channel, 0, last), 0);
            float largestStep = 0;
            for (std::size_t key = 1; key < last; ++key) {
                largestStep = std::max(largestStep, GetChange(channel, key - 1, key));
            }
            EXPECT_LE(GetChange(channel, last - 1, last), 1.1F * largestStep);
        }
    }
}

}  // namespace
}  // namespace maquette
