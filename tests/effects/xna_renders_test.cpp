// Draws each scene of the corpus's xna-renders folder, and compares it with the picture that XNA 4.0 drew.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Format = VertexElementFormat;
using Numbers = std::vector<float>;

Color ToColor(const Numbers& numbers, std::size_t first = 0) {
    const auto channel = [&](std::size_t index) { return static_cast<int>(numbers.at(first + index)); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

/// A file of `key=value` lines, which remembers the keys that nothing has read.
class SceneFile {
public:
    explicit SceneFile(const std::string& text) {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            if (line.ends_with('\r')) line.pop_back();
            if (line.empty() || line[0] == '#') continue;
            const std::size_t equals = line.find('=');
            values_[line.substr(0, equals)].push_back(line.substr(equals + 1));
            Unread.insert(line.substr(0, equals));
        }
    }

    bool Has(const std::string& key) const { return values_.contains(key); }

    std::string GetText(const std::string& key, const std::string& fallback) {
        Unread.erase(key);
        return Has(key) ? values_.at(key).back() : fallback;
    }

    /// The numbers of each line with this key.
    std::vector<Numbers> GetRows(const std::string& key) {
        Unread.erase(key);
        std::vector<Numbers> rows;
        for (const std::string& value : values_.at(key)) {
            std::istringstream items(value);
            Numbers& row = rows.emplace_back();
            for (std::string item; std::getline(items, item, ',');) row.push_back(std::stof(item));
        }
        return rows;
    }

    float GetFloat(const std::string& key) { return GetRows(key).back().at(0); }
    int GetInt(const std::string& key) { return static_cast<int>(GetFloat(key)); }
    bool GetBool(const std::string& key) { return Choose(key, "false", {"false", "true"}) == 1; }

    /// Zero if it is absent.
    Vector3 GetVector(const std::string& key) {
        if (!Has(key)) return {};
        const Numbers row = GetRows(key).back();
        return {row.at(0), row.at(1), row.at(2)};
    }

    /// The place of the key's value among `names`.
    int Choose(const std::string& key, const std::string& fallback, const std::vector<std::string>& names) {
        const auto found = std::find(names.begin(), names.end(), GetText(key, fallback));
        if (found == names.end()) throw ArgumentException("Unknown " + key + ": " + GetText(key, fallback));
        return static_cast<int>(found - names.begin());
    }

    std::set<std::string> Unread;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

struct Vertex {
    Vector3 Position;
    Vector3 Normal;
    Vector2 Uv;
    Vector2 SecondUv;
    std::array<float, 4> Weights{};
    std::array<std::uint8_t, 4> Bones{};
    maquette::Color Color;
};

/// Declares only the elements that the format has.
VertexDeclaration Declare(const std::string& format) {
    constexpr VertexElement position{offsetof(Vertex, Position), Format::Vector3, Usage::Position};
    constexpr VertexElement normal{offsetof(Vertex, Normal), Format::Vector3, Usage::Normal};
    constexpr VertexElement uv{offsetof(Vertex, Uv), Format::Vector2, Usage::TextureCoordinate};
    const std::map<std::string, std::vector<VertexElement>> formats = {
        {"PositionColor", {position, {offsetof(Vertex, Color), Format::Color, Usage::Color}}},
        {"PositionTexture", {position, uv}},
        {"PositionNormalTexture", {position, normal, uv}},
        {"PositionDualTexture",
         {position, uv, {offsetof(Vertex, SecondUv), Format::Vector2, Usage::TextureCoordinate, 1}}},
        {"PositionNormalTextureWeights",
         {position,
          normal,
          uv,
          {offsetof(Vertex, Weights), Format::Vector4, Usage::BlendWeight},
          {offsetof(Vertex, Bones), Format::Byte4, Usage::BlendIndices}}}};
    return {sizeof(Vertex), formats.at(format)};
}

Vertex ReadVertex(const Numbers& row, const VertexDeclaration& declaration) {
    std::size_t next = 0;
    const auto take = [&] { return row.at(next++); };
    Vertex vertex{.Position = {take(), take(), take()}};
    if (declaration.Find(Usage::Color) != nullptr) vertex.Color = ToColor(row, std::exchange(next, next + 4));
    if (declaration.Find(Usage::Normal) != nullptr) vertex.Normal = {take(), take(), take()};
    if (declaration.Find(Usage::TextureCoordinate) != nullptr) vertex.Uv = {take(), take()};
    if (declaration.Find(Usage::TextureCoordinate, 1) != nullptr) vertex.SecondUv = {take(), take()};
    for (std::size_t pair = 0; next < row.size(); ++pair) {
        vertex.Bones.at(pair) = static_cast<std::uint8_t>(take());
        vertex.Weights.at(pair) = take();
    }
    return vertex;
}

Texture2D ReadTexture(const GraphicsDevice& device, SceneFile& scene, const std::string& key) {
    if (!scene.GetBool(key)) return {};
    std::vector<Color> texels;
    for (const Numbers& row : scene.GetRows(key + "pixel")) texels.push_back(ToColor(row));
    Texture2D texture(device, scene.GetInt(key + "width"), scene.GetInt(key + "height"));
    texture.SetData(texels);
    return texture;
}

template <class Kind>
Kind MakeTextured(const GraphicsDevice& device, SceneFile& scene) {
    Kind effect(device);
    effect.SetTexture(ReadTexture(device, scene, "texture"));
    if (scene.Has("diffusecolor")) effect.SetDiffuseColor(scene.GetVector("diffusecolor"));
    if constexpr (requires { effect.SetVertexColorEnabled(true); })
        effect.SetVertexColorEnabled(scene.GetBool("vertexcolor"));
    if constexpr (requires { effect.SetPreferPerPixelLighting(true); }) {
        effect.SetPreferPerPixelLighting(scene.GetBool("preferpixellighting"));
    }
    return effect;
}

Effect MakeSkinned(const GraphicsDevice& device, SceneFile& scene) {
    auto effect = MakeTextured<SkinnedEffect>(device, scene);
    if (scene.Has("weightspervertex")) effect.SetWeightsPerVertex(scene.GetInt("weightspervertex"));
    std::vector<Matrix> bones;
    bones.reserve(72);
    for (int bone = 0; bone < 72; ++bone) {
        bones.push_back(Matrix::CreateTranslation(scene.GetVector("bone" + std::to_string(bone) + "translate")));
    }
    effect.SetBoneTransforms(bones);
    return effect;
}

Effect MakeReflective(const GraphicsDevice& device, SceneFile& scene) {
    auto effect = MakeTextured<EnvironmentMapEffect>(device, scene);
    if (scene.GetBool("environmentmap")) {
        const int size = scene.GetInt("environmentmapsize");
        const std::vector texels(static_cast<std::size_t>(size) * static_cast<std::size_t>(size),
                                 ToColor(scene.GetRows("environmentmappixel").at(0)));
        TextureCube map(device, size);
        for (int face = 0; face < 6; ++face) map.SetData(static_cast<CubeMapFace>(face), texels);
        effect.SetEnvironmentMap(map);
    }
    if (scene.Has("environmentmapamount")) effect.SetEnvironmentMapAmount(scene.GetFloat("environmentmapamount"));
    if (scene.Has("fresnelfactor")) effect.SetFresnelFactor(scene.GetFloat("fresnelfactor"));
    effect.SetEnvironmentMapSpecular(scene.GetVector("environmentmapspecular"));
    return effect;
}

Effect MakeEffect(const GraphicsDevice& device, SceneFile& scene) {
    const std::string name = scene.GetText("effect", "BasicEffect");
    if (name == "SkinnedEffect") return MakeSkinned(device, scene);
    if (name == "EnvironmentMapEffect") return MakeReflective(device, scene);
    if (name == "DualTextureEffect") {
        auto effect = MakeTextured<DualTextureEffect>(device, scene);
        effect.SetTexture2(ReadTexture(device, scene, "texture2"));
        return effect;
    }
    if (name == "AlphaTestEffect") {
        auto effect = MakeTextured<AlphaTestEffect>(device, scene);
        effect.SetAlphaFunction(static_cast<CompareFunction>(
            scene.Choose("alphafunction", "Greater",
                         {"Always", "Never", "Less", "LessEqual", "Equal", "GreaterEqual", "Greater", "NotEqual"})));
        if (scene.Has("referencealpha")) effect.SetReferenceAlpha(scene.GetInt("referencealpha"));
        return effect;
    }
    scene.Choose("effect", name, {"BasicEffect"});
    auto effect = MakeTextured<BasicEffect>(device, scene);
    effect.SetTextureEnabled(scene.GetBool("texture"));
    return effect;
}

void SetLights(IEffectLights effect, SceneFile& scene) {
    if (scene.Has("lighting")) effect.SetLightingEnabled(scene.GetBool("lighting"));
    effect.SetAmbientLightColor(scene.GetVector("ambientcolor"));
    int index = 0;
    for (DirectionalLight light :
         {effect.GetDirectionalLight0(), effect.GetDirectionalLight1(), effect.GetDirectionalLight2()}) {
        const std::string key = "light" + std::to_string(index++);
        light.SetEnabled(scene.GetBool(key + "enabled"));
        light.SetDiffuseColor(scene.GetVector(key + "diffuse"));
        if (scene.Has(key + "direction")) light.SetDirection(scene.GetVector(key + "direction"));
    }
}

void SetFog(IEffectFog effect, SceneFile& scene) {
    effect.SetFogEnabled(scene.GetBool("fogenabled"));
    effect.SetFogColor(scene.GetVector("fogcolor"));
    if (scene.Has("fogstart")) effect.SetFogStart(scene.GetFloat("fogstart"));
    if (scene.Has("fogend")) effect.SetFogEnd(scene.GetFloat("fogend"));
}

void DrawVertices(GraphicsDevice& device, SceneFile& scene) {
    const VertexDeclaration declaration = Declare(scene.GetText("vertexformat", "PositionColor"));
    std::vector<Vertex> vertices;
    for (const Numbers& row : scene.GetRows("vertex")) vertices.push_back(ReadVertex(row, declaration));
    const int count = static_cast<int>(vertices.size());
    const std::map<std::string, std::pair<PrimitiveType, int>> primitives = {
        {"TriangleList", {PrimitiveType::TriangleList, count / 3}},
        {"TriangleStrip", {PrimitiveType::TriangleStrip, count - 2}},
        {"LineList", {PrimitiveType::LineList, count / 2}},
        {"LineStrip", {PrimitiveType::LineStrip, count - 1}}};
    const auto [type, primitiveCount] = primitives.at(scene.GetText("primitive", "TriangleList"));
    device.DrawUserPrimitives(type, vertices, 0, primitiveCount, declaration);
}

Picture Render(GraphicsDevice& device, SceneFile& scene) {
    scene.Choose("profile", "HiDef", {"Reach", "HiDef"});
    device.ResizeBackBuffer(scene.GetInt("width"), scene.GetInt("height"));
    device.Clear(ToColor(scene.GetRows("clearcolor").back()));
    device.SetRasterizerState(
        {.CullMode = static_cast<CullMode>(scene.Choose("cullmode", "CullCounterClockwiseFace",
                                                        {"None", "CullClockwiseFace", "CullCounterClockwiseFace"}))});
    const bool linear = scene.Choose("texturefilter", "Point", {"Point", "Linear"}) == 1;
    for (int slot : {0, 1}) device.SetSamplerState(slot, linear ? SamplerState::LinearClamp : SamplerState::PointClamp);

    IEffectFog effect = MakeEffect(device, scene);
    SetFog(effect, scene);
    if (const auto lit = effect.As<IEffectLights>()) SetLights(*lit, scene);
    // Direct3D 9 samples a pixel at its top left corner, and Vulkan at its centre.
    effect.SetProjection(Matrix::CreateTranslation(1 / scene.GetFloat("width"), -1 / scene.GetFloat("height"), 0));
    effect.GetCurrentTechnique().GetPasses()[0].Apply();
    DrawVertices(device, scene);
    return Picture(device);
}

void CheckScene(GraphicsDevice& device, std::filesystem::path path) {
    SceneFile scene(ReadWholeFile(path));
    const Picture actual = Render(device, scene);
    EXPECT_EQ(scene.Unread, std::set<std::string>()) << "These keys are unknown.";

    const std::string png = ReadWholeFile(path.replace_extension(".png"));
    const Image expected = DecodeImage(std::as_bytes(std::span(png)), path.string());
    ASSERT_EQ(actual.Pixels.size(), expected.Pixels.size());
    std::size_t matching = 0;
    for (std::size_t index = 0; index < actual.Pixels.size(); ++index) {
        if (actual.Pixels[index] == expected.Pixels[index] || IsNear(actual.Pixels[index], expected.Pixels[index], 2))
            ++matching;
    }
    testing::Test::RecordProperty(path.stem().string(), static_cast<int>(actual.Pixels.size() - matching));
    EXPECT_GE(static_cast<double>(matching) / static_cast<double>(actual.Pixels.size()), 0.995);
}

TEST(XnaRenders, EverySceneMatchesThePictureThatXnaDrew) {
    const auto corpus = FindCorpus();
    if (!corpus) GTEST_SKIP() << "There is no corpus.";
    GraphicsDevice device = MakeValidatedDevice({.Width = 64, .Height = 64, .MultiSampleCount = 0});
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*corpus / "xna-renders")) {
        if (entry.path().extension() != ".scene") continue;
        SCOPED_TRACE(entry.path().filename().string());
        EXPECT_NO_THROW(CheckScene(device, entry.path()));
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace maquette::test
