#include "support/model_generator.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "asset/channel_properties.hpp"
#include "asset/mesh_processing.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/dice.hpp"

namespace maquette::test {
namespace {

/// Moves the attributes into one buffer, with other bytes around and between their values.
void InterleaveWithFiller(VertexData& vertices, std::size_t lead) {
    std::uint32_t stride = 4;
    for (const VertexAttribute& attribute : vertices.Attributes) stride += attribute.Stride;
    const auto buffer = std::make_shared<std::vector<std::byte>>(lead + stride * vertices.Count, std::byte{0xEE});
    for (VertexAttribute& attribute : vertices.Attributes) {
        const std::size_t size = attribute.Stride;
        for (std::size_t vertex = 0; vertex < vertices.Count; ++vertex) {
            std::memcpy(&(*buffer)[lead + vertex * stride], &attribute.Data[vertex * size], size);
        }
        attribute.Data = Bytes(buffer, *buffer).Slice(lead, (vertices.Count - 1) * stride + size);
        attribute.Stride = stride;
        lead += size;
    }
}

class ModelGenerator {
public:
    ModelGenerator(std::uint32_t seed, ModelFeatures features) : dice_(seed), all_(features == ModelFeatures::All) {}

    ModelData Generate() {
        model_.File = "generated";
        model_.Images = dice_.Some(0, 3, [&] { return MakeImage(); });
        for (int left = 2 + dice_.Below(6); left > 0; --left) AddBone();
        model_.Materials = dice_.Some(1, 3, [&] { return MakeMaterial(); });
        model_.Skins = dice_.Some(0, 2, [&] { return MakeSkin(); });
        for (int left = 1 + dice_.Below(3); left > 0; --left) AddMesh();
        model_.Cameras = dice_.Some(0, 2, [&] { return MakeCamera(); });
        model_.Lights = dice_.Some(0, 2, [&] { return MakeLight(); });
        model_.Variants = dice_.Some(0, 2, [&] { return MakeVariant(); });
        model_.Clips = dice_.Some(0, 3, [&] { return MakeClip(); });
        model_.Tags = MakeTags();
        model_.SceneNames = dice_.Some(0, 2, [&] { return dice_.Name(); });
        model_.Scene = dice_.Below(model_.SceneNames.size() + 1) - 1;
        while (Rarely()) model_.Report.Add(dice_.UpTo(Severity::Warning), "a-code", dice_.Name(), dice_.Name());
        return std::move(model_);
    }

private:
    /// Never, for a model that glTF must be able to hold.
    bool Rarely() { return all_ && dice_.OneIn(3); }
    int PickBone() { return dice_.Below(model_.Bones.size()); }
    float Unit() { return dice_.Between(0.1F, 1); }
    Matrix MakePlacement() {
        const Matrix turn = Matrix::CreateFromQuaternion(dice_.Turn());
        return turn * Matrix::CreateTranslation(dice_.Point());
    }

    ImageData MakeImage() {
        if (Rarely()) return {dice_.Name()};
        if (lastImage_.empty() || dice_.OneIn(2)) {
            lastImage_ = EncodePng({2, 2, dice_.Many(4, [&] { return Color(dice_.Point(0, 1)); })});
        }
        return {dice_.Name(), lastImage_};
    }

    TagValue MakeTypedTag() {
        const Vector3 point = dice_.Point();
        const TagValue values[] = {Vector2(point.X, point.Y),
                                   point,
                                   Vector4(point, 2),
                                   dice_.Turn(),
                                   MakePlacement(),
                                   Color(point),
                                   BoundingBox(point, point + Vector3::One),
                                   BoundingSphere(point, 2),
                                   model_.Images.empty() ? TagValue() : TagValue::FromImage(0)};
        return values[dice_.Below(std::size(values))];
    }

    TagValue MakeTag(int depth) {
        if (Rarely()) return MakeTypedTag();
        switch (dice_.Below(depth > 0 ? 8 : 6)) {
            case 0: return {};
            case 1: return dice_.OneIn(2);
            case 2: return dice_.Below(100) - 50;
            case 3: return dice_.Below(100) + 0.25;
            case 4: return dice_.Name();
            case 5: return lastList_;
            case 6: return lastList_ = TagValue::FromList(dice_.Some(0, 3, [&] { return MakeTag(depth - 1); }));
            default: return MakeDictionary(depth - 1);
        }
    }

    TagValue MakeDictionary(int depth) {
        return TagValue::FromTags(dice_.Some(1, 3, [&] { return Tag{dice_.Name(), MakeTag(depth)}; }));
    }

    TagValue MakeTags() { return dice_.OneIn(3) ? MakeDictionary(2) : TagValue(); }

    void AddBone() {
        BoneData bone{.Name = dice_.Name()};
        if (!model_.Bones.empty()) bone.Parent = Rarely() ? -1 : PickBone();
        if (!model_.Bones.empty() || Rarely()) {
            bone = {bone.Name, bone.Parent, dice_.Below(9) - 1, dice_.Point(), dice_.Turn(), dice_.Point(0.5F, 1.5F)};
            bone.Visible = !dice_.OneIn(8);
            bone.Tags = MakeTags();
        }
        if (dice_.OneIn(4)) bone.ExactTransform = bone.GetTransform();
        if (bone.ExactTransform && Rarely()) bone.ExactTransform->M12 += 0.25F;
        model_.Bones.push_back(std::move(bone));
    }

    MapData MakeMap() {
        if (model_.Images.empty() || !dice_.OneIn(4)) return {};
        return {dice_.Below(model_.Images.size()),
                dice_.Below(2),
                dice_.UpTo(TextureFilter::MinPointMagLinearMipPoint),
                dice_.UpTo(TextureAddressMode::Mirror),
                dice_.UpTo(TextureAddressMode::Mirror),
                dice_.OneIn(2),
                {{Unit(), Unit()}, Unit(), {Unit(), Unit()}}};
    }

    StockMaterial MakeStock() {
        return {dice_.UpTo(StockEffectKind::EnvironmentMap),
                dice_.Point(0),
                dice_.Point(0),
                dice_.Point(0),
                Unit(),
                Unit(),
                dice_.OneIn(2),
                1 << dice_.Below(3),
                dice_.UpTo(CompareFunction::NotEqual),
                dice_.Below(256),
                Unit(),
                dice_.Point(0),
                Unit(),
                MakeMap(),
                dice_.OneIn(2),
                dice_.UpTo(StockLighting::Unlit),
                dice_.Some(0, 3, [&] {
                    return StockLight{dice_.Direction(), dice_.Point(0)};
                })};
    }

    /// A value that the property can have.
    float MakeComponent(ChannelKind kind, std::size_t component) {
        if (kind == ChannelKind::Visibility) return dice_.OneIn(3) ? 0 : 1;
        if (GetTarget(kind) == ChannelTarget::Bone || kind == ChannelKind::MorphWeights) return Unit();
        if (kind == ChannelKind::LightInnerConeAngle || kind == ChannelKind::CameraNearPlane) return Unit() / 16;
        if (kind == ChannelKind::Ior || kind == ChannelKind::IridescenceIor) return 1 + Unit();
        return ClampComponent(kind, component, Unit());
    }

    MaterialData MakeMaterial() {
        MaterialData material{.Name = dice_.Name(), .Tags = MakeTags()};
        for (auto number = static_cast<int>(ChannelKind::BaseColor); number < static_cast<int>(ChannelKind::MapOffset);
             ++number) {
            const auto kind = static_cast<ChannelKind>(number);
            if (dice_.OneIn(2))
                WriteProperty(material.Pbr, kind, dice_.Many(4, [&] { return MakeComponent(kind, 0); }));
        }
        material.Pbr.AlphaMode = dice_.UpTo(AlphaMode::Blend);
        material.Pbr.DoubleSided = dice_.OneIn(2);
        material.Pbr.Shading = dice_.UpTo(ShadingModel::Unlit);
        for (MapData& map : material.Maps) map = MakeMap();
        if (Rarely()) material.Stock = MakeStock();
        if (Rarely()) material.CustomEffect = "effects/toon";
        return material;
    }

    SkinData MakeSkin() {
        SkinData skin{dice_.Name()};
        for (int bone = 1; bone < std::ssize(model_.Bones); ++bone) {
            if (skin.Joints.empty() || dice_.OneIn(2)) skin.Joints.push_back(bone);
        }
        if (dice_.OneIn(2)) std::ranges::reverse(skin.Joints);
        skin.InverseBindMatrices = dice_.Many(skin.Joints.size(), [&] { return MakePlacement(); });
        return skin;
    }

    VertexData MakeVertices(const MeshData& mesh) {
        using Usage = VertexElementUsage;
        using Format = VertexElementFormat;
        VertexData vertices{.Count = 8 + static_cast<std::uint32_t>(dice_.Below(5))};
        const auto add = [&](Usage usage, std::uint8_t index, Format format, const auto& make) {
            vertices.Attributes.push_back(
                {usage, index, format, sizeof(make()), ToBytes(dice_.Many(vertices.Count, make))});
        };
        add(Usage::Position, 0, Format::Vector3, [&] { return dice_.Point(); });
        add(Usage::Normal, 0, Format::Vector3, [&] { return dice_.Direction(); });
        add(Usage::Tangent, 0, Format::Vector4, [&] { return Vector4(dice_.Direction(), 1); });
        add(Usage::TextureCoordinate, 0, Format::Vector2, [&] { return Vector2{Unit(), Unit()}; });
        add(Usage::TextureCoordinate, 1, Format::Vector2, [&] { return Vector2{Unit(), Unit()}; });
        if (dice_.OneIn(2)) add(Usage::Color, 0, Format::Color, [&] { return Color(dice_.Point(0)); });
        const auto below = [&](std::size_t count) { return static_cast<std::uint8_t>(dice_.Below(count)); };
        if (Rarely()) {
            add(Usage::Fog, 2, MakeVertexElementFormat(ComponentType::NormalizedSByte, 3), [&] {
                return std::array{below(256), below(256), below(256)};
            });
        }
        if (mesh.Skin != -1) {
            const std::size_t joints = model_.Skins[static_cast<std::size_t>(mesh.Skin)].Joints.size();
            add(Usage::BlendIndices, 0, Format::Byte4, [&] {
                const std::uint8_t first = below(joints);
                return std::array<std::uint8_t, 4>{first, static_cast<std::uint8_t>((first + 1U) % joints)};
            });
            add(Usage::BlendWeight, 0, Format::Vector4, [&] {
                const float first = joints == 1 ? 1 : Unit();
                return Vector4(first, 1 - first, 0, 0);
            });
        }
        if (dice_.OneIn(2)) InterleaveWithFiller(vertices, below(8));
        vertices.Bounds = ComputeBounds(vertices.Attributes[0], vertices.Count);
        const auto deltas = [&](bool present) {
            return dice_.Many(present ? vertices.Count : 0, [&] { return dice_.Point() / 4; });
        };
        vertices.MorphTargets = dice_.Many(mesh.MorphWeights.size(), [&] {
            return MorphTargetData{deltas(true), deltas(dice_.OneIn(2)), deltas(dice_.OneIn(3))};
        });
        return vertices;
    }

    template <class Index>
    Bytes MakeIndices(const PartData& part) {
        // No triangle repeats a corner.
        auto next = static_cast<std::uint32_t>(dice_.Below(part.NumVertices));
        return ToBytes(dice_.Many(part.StartIndex + GetElementCount(part.PrimitiveType, part.PrimitiveCount), [&] {
            next += 1 + static_cast<std::uint32_t>(dice_.Below(2));
            return static_cast<Index>(next % part.NumVertices);
        }));
    }

    /// A window on the last vertex set.
    void AddPart() {
        PartData part{
            .Vertices = static_cast<int>(model_.VertexSets.size()) - 1,
            .Material = dice_.Below(model_.Materials.size()),
            .PrimitiveType = dice_.OneIn(2) ? PrimitiveType::TriangleList : dice_.UpTo(PrimitiveType::PointList),
            .FrontFace = Rarely() ? Winding::Clockwise : Winding::CounterClockwise,
            .VertexOffset = static_cast<std::uint32_t>(dice_.Below(3)),
            .PrimitiveCount = 2,
            .Tags = MakeTags()};
        part.NumVertices = model_.VertexSets.back().Count - part.VertexOffset;
        if (!dice_.OneIn(4)) {
            part.Indices = static_cast<int>(model_.IndexSets.size());
            part.StartIndex = static_cast<std::uint32_t>(dice_.Below(4));
            part.PrimitiveCount += static_cast<std::uint32_t>(dice_.Below(4));
            model_.IndexSets.push_back(
                dice_.OneIn(2) ? IndexData{IndexElementSize::SixteenBits, MakeIndices<std::uint16_t>(part)}
                               : IndexData{IndexElementSize::ThirtyTwoBits, MakeIndices<std::uint32_t>(part)});
        }
        model_.Parts.push_back(std::move(part));
    }

    void AddMesh() {
        MeshData mesh{.Name = dice_.Name(), .Skin = dice_.Below(model_.Skins.size() + 1) - 1, .Tags = MakeTags()};
        if (mesh.Skin != -1) {
            mesh.VisibilityBone = dice_.OneIn(2) ? PickBone() : -1;
        } else {
            mesh.HasParentBone = !Rarely();
            mesh.Bone = mesh.HasParentBone ? PickBone() : 0;
            mesh.Instances = dice_.Many(dice_.OneIn(4) ? 3 : 0, [&] {
                return InstanceData{dice_.Point(), dice_.Turn(), dice_.Point(0.5F)};
            });
        }
        if (Rarely()) mesh.Sphere = BoundingSphere{dice_.Point(), 4};
        mesh.MorphWeights = dice_.Some(0, 2, [&] { return Unit(); });
        mesh.MorphTargetNames = dice_.Many(dice_.OneIn(2) ? mesh.MorphWeights.size() : 0, [&] { return dice_.Name(); });
        mesh.FirstPart = static_cast<std::uint32_t>(model_.Parts.size());
        mesh.PartCount = 1 + static_cast<std::uint32_t>(dice_.Below(2));
        for (std::uint32_t part = 0; part < mesh.PartCount; ++part) {
            if (part == 0 || dice_.OneIn(2)) model_.VertexSets.push_back(MakeVertices(mesh));
            AddPart();
        }
        model_.Meshes.push_back(mesh);
        if (mesh.Skin != -1 || !mesh.HasParentBone || !dice_.OneIn(3)) return;
        mesh.Bone = PickBone();
        model_.Meshes.push_back(std::move(mesh));
    }

    CameraData MakeCamera() {
        CameraData camera{.Name = dice_.Name(), .Bone = PickBone(), .NearPlane = Unit() / 16, .FarPlane = 9 + Unit()};
        if (dice_.OneIn(2)) {
            camera.Kind = ProjectionKind::Orthographic;
            camera.Width = Unit();
            camera.Height = Unit();
        } else {
            camera.FieldOfView = Unit();
            if (dice_.OneIn(2)) camera.AspectRatio = Unit();
            if (dice_.OneIn(2)) camera.FarPlane.reset();
        }
        return camera;
    }

    LightData MakeLight() {
        Light light{.Kind = dice_.UpTo(LightKind::Spot), .Color = dice_.Point(0), .Intensity = Unit()};
        if (light.Kind != LightKind::Directional && dice_.OneIn(2)) light.Range = 9 + Unit();
        if (light.Kind == LightKind::Spot) {
            light.InnerConeAngle = Unit() / 16;
            light.OuterConeAngle = Unit();
        }
        if (Rarely()) {
            light.Position = dice_.Point();
            light.Direction = dice_.Direction();
            light.CastsShadows = true;
        }
        return {dice_.Name(), PickBone(), light};
    }

    VariantData MakeVariant() {
        VariantData variant{dice_.Name()};
        for (std::size_t part = 0; part < model_.Parts.size(); ++part) {
            if (dice_.OneIn(2)) continue;
            variant.Parts.push_back({static_cast<int>(part), dice_.Below(model_.Materials.size())});
            if (!Rarely()) continue;
            // The part's own set, sharing all but its two sets of texture coordinates.
            VertexData vertices = model_.VertexSets[static_cast<std::size_t>(model_.Parts[part].Vertices)];
            vertices.Attributes[3].Data = vertices.Attributes[4].Data;
            variant.Parts.back().Vertices = static_cast<int>(model_.VertexSets.size());
            model_.VertexSets.push_back(std::move(vertices));
        }
        return variant;
    }

    std::vector<float> MakeValues(const ChannelData& channel, std::size_t components) {
        const std::size_t count = channel.Times.size() * (channel.Interpolation == Interpolation::CubicSpline ? 3 : 1);
        std::vector<float> values;
        for (std::size_t value = 0; value < count; ++value) {
            if (channel.Kind == ChannelKind::Rotation) {
                const Quaternion turn = dice_.Turn();
                values.insert(values.end(), {turn.X, turn.Y, turn.Z, turn.W});
            } else {
                for (std::size_t index = 0; index < components; ++index)
                    values.push_back(MakeComponent(channel.Kind, index));
            }
        }
        return values;
    }

    /// Adds none if the dice choose something that the model lacks, or that the clip already animates.
    void AddChannel(ClipData& clip) {
        ChannelData channel{dice_.UpTo(dice_.OneIn(3) ? ChannelKind::CameraFarPlane : ChannelKind::Visibility),
                            dice_.UpTo(Interpolation::CubicSpline)};
        const std::array counts{model_.Bones.size(), model_.Meshes.size(), model_.Materials.size(),
                                model_.Lights.size(), model_.Cameras.size()};
        const std::size_t targets = counts.at(static_cast<std::size_t>(GetTarget(channel.Kind)));
        if (targets == 0) return;
        channel.Target = dice_.Below(targets);
        if (channel.Kind == ChannelKind::Visibility) channel.Interpolation = Interpolation::Step;
        if (MovesMap(channel.Kind)) channel.Map = dice_.UpTo(PbrMap::SpecularGlossiness);
        const std::size_t components = channel.Kind == ChannelKind::MorphWeights
                                           ? model_.Meshes[static_cast<std::size_t>(channel.Target)].MorphWeights.size()
                                           : static_cast<std::size_t>(GetComponentCount(channel.Kind));
        const auto isSame = [&](const ChannelData& other) {
            return other.Kind == channel.Kind && other.Target == channel.Target;
        };
        if (components == 0 || std::ranges::any_of(clip.Channels, isSame)) return;

        float time = 0;
        const bool sharesTimes = !clip.Channels.empty() && dice_.OneIn(2);
        channel.Times =
            sharesTimes ? clip.Channels.back().Times : dice_.Some(1, 4, [&] { return time += Rarely() ? 0 : Unit(); });
        channel.Values = MakeValues(channel, components);
        clip.Duration = std::max(clip.Duration, time);
        clip.Channels.push_back(std::move(channel));
    }

    ClipData MakeClip() {
        ClipData clip{dice_.Name(), Unit()};
        for (int left = dice_.Below(12); left > 0 || (clip.Channels.empty() && !all_); --left) AddChannel(clip);
        return clip;
    }

    Dice dice_;
    bool all_;
    ModelData model_;
    Bytes lastImage_;
    TagValue lastList_;
};

}  // namespace

ModelData GenerateModel(std::uint32_t seed, ModelFeatures features) {
    return ModelGenerator(seed, features).Generate();
}

}  // namespace maquette::test
