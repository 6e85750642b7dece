// Generated models, against their copies.

#include <algorithm>

#include "formats/gltf/write/glb_copy.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "support/model_generator.hpp"

namespace maquette::test {
namespace {

constexpr std::uint32_t CopiedSeeds = 150;

GeometryMeasure MeasurePosed(const ModelData& model, const PosedModel& posed) {
    return MeasureGeometry(model, posed.Animations, posed.Bones, posed.Pose.GetMorphWeights());
}

std::size_t CountShownParts(const ModelData& model, const PosedModel& posed) {
    const AnimatedProperties& properties = posed.Animations.GetSkeleton().GetProperties();
    std::size_t count = 0;
    for (const MeshData& mesh : model.Meshes) {
        int bone = mesh.VisibilityBone == -1 ? mesh.Bone : mesh.VisibilityBone;
        while (bone != -1 && properties.IsVisible(posed.Pose.GetPropertyValues(), bone,
                                                  model.Bones[static_cast<std::size_t>(bone)].Visible)) {
            bone = model.Bones[static_cast<std::size_t>(bone)].Parent;
        }
        if (bone == -1) count += mesh.PartCount;
    }
    return count;
}

Light PoseLight(const ModelData& model, const PosedModel& posed, std::size_t index) {
    Light light = model.Lights.at(index).Light;
    posed.Animations.GetSkeleton().GetProperties().Apply(posed.Pose.GetPropertyValues(), static_cast<int>(index),
                                                         light);
    return light.Transform(posed.Bones[static_cast<std::size_t>(model.Lights[index].Bone)].ToMatrix());
}

template <class Target>
Target PoseProperties(Target target, const PosedModel& posed, std::size_t index) {
    posed.Animations.GetSkeleton().GetProperties().Apply(posed.Pose.GetPropertyValues(), static_cast<int>(index),
                                                         target);
    return target;
}

void ExpectSamePose(const ModelData& model, const ModelData& copy, int clip, float time) {
    SCOPED_TRACE(testing::Message() << "clip " << clip << " at " << time);
    const PosedModel before(model, clip, time), after(copy, clip, time);
    const GeometryMeasure want = MeasurePosed(model, before), got = MeasurePosed(copy, after);
    EXPECT_EQ(got.Triangles, want.Triangles);
    ExpectNearPoint(got.Bounds.value().Min, want.Bounds.value().Min);
    ExpectNearPoint(got.Bounds.value().Max, want.Bounds.value().Max);
    ExpectNearPoint(got.Centroid.value_or(Vector3()), want.Centroid.value_or(Vector3()));
    EXPECT_EQ(CountShownParts(copy, after), CountShownParts(model, before));

    for (std::size_t i = 0; i < model.Lights.size(); ++i) {
        const Light light = PoseLight(model, before, i), copied = PoseLight(copy, after, i);
        ExpectNearPoint(copied.Color * copied.Intensity, light.Color * light.Intensity);
        if (light.Kind != LightKind::Directional) ExpectNearPoint(copied.Position, light.Position);
        if (light.Kind != LightKind::Point) ExpectNearPoint(copied.Direction, light.Direction);
        if (light.Kind == LightKind::Spot) {
            EXPECT_NEAR(copied.OuterConeAngle, light.OuterConeAngle, 1e-4);
        }
    }
    for (std::size_t i = 0; i < model.Cameras.size(); ++i) {
        const auto project = [i](const ModelData& owner, const PosedModel& posed) {
            const Matrix matrix = PoseProperties(owner.Cameras.at(i), posed, i).GetProjection(1);
            return Vector3(matrix.M22, matrix.M33, matrix.M43);
        };
        ExpectNearPoint(project(copy, after), project(model, before));
    }
    for (std::size_t i = 0; i < model.Materials.size(); ++i) {
        if (model.Materials[i].Stock) continue;
        const PbrMaterial pbr = PoseProperties(model.Materials[i].Pbr, before, i);
        const PbrMaterial copied = PoseProperties(copy.Materials.at(i).Pbr, after, i);
        EXPECT_LE(Vector4::Distance(copied.BaseColor, pbr.BaseColor), 1e-4);
        if (pbr.Shading == ShadingModel::Unlit) continue;
        ExpectNearPoint(copied.SpecularColor, pbr.SpecularColor);
        ExpectNearPoint({copied.Clearcoat, copied.Ior, copied.Thickness}, {pbr.Clearcoat, pbr.Ior, pbr.Thickness});
    }
}

/// An effect that reads fewer weights than its vertices have draws another shape than MeasureGeometry gives.
ModelData GenerateFullyWeighted(std::uint32_t seed, ModelFeatures features) {
    ModelData model = GenerateModel(seed, features);
    for (MaterialData& material : model.Materials) {
        if (material.Stock) material.Stock->WeightsPerVertex = 4;
    }
    return model;
}

TEST(GlbRoundTrip, AGeneratedModelPosesTheSame) {
    for (std::uint32_t seed = 0; seed < CopiedSeeds && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const ModelData model = GenerateFullyWeighted(seed, seed % 3 == 0 ? ModelFeatures::Gltf : ModelFeatures::All);
        const ModelData copy = GlbCopy(model).Model;
        ExpectSamePose(model, copy, -1, 0);
        ASSERT_EQ(copy.Clips.size(), model.Clips.size());
        for (std::size_t clip = 0; clip < model.Clips.size(); ++clip) {
            EXPECT_EQ(copy.Clips[clip].Name, model.Clips[clip].Name);
            EXPECT_EQ(copy.Clips[clip].Duration, model.Clips[clip].Duration);
            for (const float share : {0.0F, 0.37F, 0.81F, 1.0F}) {
                ExpectSamePose(model, copy, static_cast<int>(clip), share * model.Clips[clip].Duration);
            }
        }
    }
}

void ExpectSameMap(const ModelData& model, MapData map, const ModelData& copy, const MapData& copied) {
    ASSERT_EQ(copied.Image == -1, map.Image == -1);
    if (map.Image == -1) return;
    EXPECT_TRUE(std::ranges::equal(copy.Images[static_cast<std::size_t>(copied.Image)].Encoded,
                                   model.Images[static_cast<std::size_t>(map.Image)].Encoded));
    map.Image = copied.Image;
    // glTF has no word for anisotropic filtering, or for a choice between levels that are not used.
    if (map.Filter == TextureFilter::Anisotropic || !map.UseMipMaps) map.Filter = copied.Filter;
    EXPECT_EQ(copied, map);
}

TEST(GlbRoundTrip, AMaterialKeepsEveryFactorAndMap) {
    for (std::uint32_t seed = 0; seed < CopiedSeeds && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        ModelData model = GenerateModel(seed, ModelFeatures::Gltf);
        MaterialData& material = model.Materials[0];
        // All that has no effect is left out.
        material.Pbr.Shading = ShadingModel::MetallicRoughness;
        material.Pbr.AlphaMode = AlphaMode::Mask;
        material.Pbr.Glossiness = 1;
        material.GetMap(PbrMap::SpecularGlossiness) = {};
        if (material.GetMap(PbrMap::Normal).Image == -1) material.Pbr.NormalScale = 1;
        if (material.GetMap(PbrMap::Occlusion).Image == -1) material.Pbr.OcclusionStrength = 1;
        if (material.GetMap(PbrMap::ClearcoatNormal).Image == -1) material.Pbr.ClearcoatNormalScale = 1;

        const GlbCopy copy(model);
        EXPECT_NO_THROW(copy.Losses.RefuseWarnings("copy"));
        const MaterialData& copied = copy.Model.Materials.at(0);
        EXPECT_EQ(copied.Name, material.Name);
        EXPECT_EQ(copied.Pbr, material.Pbr);
        EXPECT_EQ(copied.Tags, material.Tags);
        for (std::size_t map = 0; map < PbrMapCount; ++map) {
            ExpectSameMap(model, material.Maps[map], copy.Model, copied.Maps[map]);
        }
    }
}

TEST(GlbRoundTrip, TheSameModelGivesTheSameBytesAndCopiesStopGrowing) {
    for (std::uint32_t seed = 0; seed < CopiedSeeds / 3 && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const GlbCopy first(GenerateModel(seed));
        EXPECT_TRUE(std::ranges::equal(first.File, GlbCopy(GenerateModel(seed)).File));
        const ModelData second = GlbCopy(first.Model).Model;
        EXPECT_EQ(second.Bones.size(), first.Model.Bones.size());
        EXPECT_EQ(second.Parts.size(), first.Model.Parts.size());
        EXPECT_EQ(second.Materials.size(), first.Model.Materials.size());
    }
}

}  // namespace
}  // namespace maquette::test
