#include <gtest/gtest.h>

#include <array>

#include "formats/gltf/gltf_file.hpp"
#include "formats/xnb/xnb_file.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

/// An effect that draws this colour, after these declarations.
std::string WriteEffect(const std::string& color = "1", const std::string& declarations = "") {
    return declarations + "\nfloat4 Main() : COLOR { return " + color +
           "; }\ntechnique { pass { CullMode = None; PixelShader = compile ps_3_0 Main(); } }\n";
}

/// The mesh "Hull", whose material is "Paint", which is red, or under a variant "Rust", which is blue.
GltfFile MakeShip(const std::string& mesh = "Hull") {
    GltfFile file = GltfFile::Triangle();
    file.Header += ",'extensions':{'KHR_materials_variants':{'variants':[{'name':'Old'}]}}";
    file.Add("extensionsUsed", "'KHR_materials_variants'");
    file.Add("materials", "{'name':'Paint','pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}}");
    file.Add("materials", "{'name':'Rust','pbrMetallicRoughness':{'baseColorFactor':[0,0,1,1]}}");
    file.Set("meshes", {"{'name':'" + mesh +
                        "','primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'material':0,'extensions':"
                        "{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}"});
    return file;
}

void WriteToonMaterial(XnbFile& file) {
    file.Begin("EffectMaterial")
        .Text("..\\shaders\\Toon_0")
        .Begin("Dictionary", {"System.String", "System.Object"})
        .Put(6);
    file.String("Ramp").Begin("ExternalReference").Text("ramp");
    file.String("Tint").Begin("Vector3").Put(Vector3(0.2F, 1, 1));
    file.String("Gain").Begin("Int32").Put(2);
    file.String("Steps").Begin("Array", {"System.Single"}).Put(2, 0.25F, 0.5F);
    file.String("Direction").Begin("Matrix").Put(Matrix::Identity);
    file.String("Absent").Begin("Single").Put(1.0F);
    file.List("Single");
}

Effect GetPartEffect(const Model& model) { return model.GetMeshes()[0].GetMeshParts()[0].GetEffect(); }

std::string GetSourceName(const Model& model) {
    const std::optional<FxEffect> effect = GetPartEffect(model).As<FxEffect>();
    return effect ? effect->GetFileName() : "its material";
}

std::string GetMessage(const Model& model, std::string_view code) {
    const Report report = model.GetReport();
    const Diagnostic* entry = report.Find(code);
    return entry != nullptr ? entry->Message : "";
}

class ContentEffects : public testing::Test {
protected:
    ContentEffects() {
        Folder.Write("models/ship.glb", MakeShip().ToGlb());
        Folder.Write("models/car.xnb", XnbModel{.Effect = WriteToonMaterial}.Write().GetFile());
        XnbFile ramp;
        WriteTexel(ramp, Color(255, 51, 0));
        Folder.Write("models/ramp.xnb", ramp.GetFile());
    }

    Color Draw(const Model& model) {
        Device.Clear(Color::Black);
        model.Draw(Matrix::Identity, Matrix::Identity, Matrix::Identity);
        return Picture(Device).AtClip(0.25F, 0.25F);
    }
    Model LoadFinding(std::string_view name = "models/ship") {
        Manager.Unload();
        return Manager.Load<Model>(name, {.FindEffects = true});
    }

    TemporaryFolder Folder;
    GraphicsDevice Device = MakeValidatedDevice();
    ContentManager Manager{Device, Folder.GetPath().string()};
};

TEST_F(ContentEffects, AnEffectIsCachedForEachSetOfMacros) {
    Folder.Write("common/level.fxh", "#ifndef LEVEL\n#define LEVEL 1\n#endif\n");
    Folder.Write("fx/Toon.fx", WriteEffect("Level", "#include \"../common/level.fxh\"\nfloat Level = LEVEL;"));
    const auto level = [](const Effect& effect) { return effect.GetParameters()["Level"].GetValueSingle(); };
    const Effect toon = Manager.LoadAsync<Effect>("fx/toon").Get();
    EXPECT_EQ(Manager.Load<FxEffect>("fx\\Toon.fx"), toon);
    EXPECT_EQ(level(toon), 1);
    const auto other = Manager.Load<Effect>("fx/toon", {.Defines = {"LEVEL=2"}});
    EXPECT_EQ(level(other), 2);
    EXPECT_EQ(Manager.LoadAsync<Effect>("fx/toon", {.Defines = {"LEVEL=2"}}).Get(), other);

    ContentManager defining(Device, Folder.GetPath().string(), {}, {.Defines = {"LEVEL=3"}});
    defining.Unload();
    EXPECT_EQ(level(defining.Load<Effect>("fx/toon")), 3);
}

TEST_F(ContentEffects, ACompiledEffectNeedsItsSource) {
    XnbFile compiled;
    compiled.Begin("Effect").Put(0);
    Folder.Write("toon.xnb", compiled.GetFile());
    const ContentLoadException failure = CatchLoadFailure([&] { Manager.Load<Effect>("toon"); });
    EXPECT_EQ(failure.GetCode(), "effect-source-missing");
    EXPECT_NE(failure.GetCause().find("toon.fx"), std::string::npos);
    Folder.Write("Toon.fx", WriteEffect());
    EXPECT_EQ(Manager.Load<FxEffect>("toon").GetFileName(), "Toon.fx");
    EXPECT_EQ(Manager.Load<Effect>("toon.xnb"), Manager.Load<Effect>("Toon"));
}

TEST_F(ContentEffects, ADocumentGivesAStockEffect) {
    Folder.Write("red.cnj", R"({"cnjVersion":1,"type":"BasicEffect","diffuseColor":[1,0,0],"texture":"models/ramp"})");
    const BasicEffect red = Manager.Load<Effect>("red");
    EXPECT_EQ(red.GetDiffuseColor(), Vector3::UnitX);
    EXPECT_EQ(red.GetTexture(), Manager.Load<Texture2D>("models/ramp"));
    EXPECT_EQ(CatchLoadFailure([&] { Manager.Load<FxEffect>("red"); }).GetCode(), "effect-kind-differs");
}

TEST_F(ContentEffects, ReloadingReachesModelsAndABrokenEditKeepsTheOldEffect) {
    Folder.Write("color.fxh", "#define COLOR_OF(green) float4(1, green, 0, 1)\n");
    Folder.Write("toon.fx", WriteEffect("COLOR_OF(Green)", "#include \"color.fxh\"\nfloat Green;"));
    const auto ship = Manager.Load<Model>("models/ship", {.Effect = "toon"});
    Manager.Load<Effect>("toon").GetParameters()["Green"].SetValue(1.0F);
    EXPECT_TRUE(Manager.ReloadEffects().empty());
    EXPECT_TRUE(IsNear(Draw(ship), Color::Yellow));

    Folder.Write("color.fxh", "\n#error not yet\n");
    const std::vector<ContentLoadException> errors = Manager.ReloadEffects();
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_NE(std::string(errors[0].what()).find("color.fxh:2"), std::string::npos);
    EXPECT_TRUE(Manager.ReloadEffects().empty());
    EXPECT_TRUE(IsNear(Draw(ship), Color::Yellow));

    Folder.Write("color.fxh", "#define COLOR_OF(green) float4(0, green, 1, 1)\n");
    EXPECT_TRUE(Manager.ReloadEffects().empty());
    EXPECT_TRUE(IsNear(Draw(ship), Color::Cyan));
}

TEST_F(ContentEffects, TheOptionsComeFirstThenTheModelTheMeshAndTheMaterial) {
    EXPECT_EQ(GetSourceName(LoadFinding()), "its material");
    for (const std::string name : {"models/paint.fx", "models/Hull.fx", "models/ship.fx"}) {
        Folder.Write(name, WriteEffect());
        EXPECT_EQ(GetSourceName(LoadFinding()), name);
    }
    Folder.Write("toon.fx", WriteEffect());
    EXPECT_EQ(GetSourceName(Manager.Load<Model>("models/ship", {.Effect = "toon", .FindEffects = true})), "toon.fx");
    EXPECT_EQ(GetSourceName(Manager.Load<Model>("models/ship")), "its material");
    ContentManager finding(Device, Folder.GetPath().string(), {.FindEffects = true});
    EXPECT_EQ(GetPartEffect(finding.Load<Model>("models/ship")), finding.Load<Effect>("models/ship"));
}

TEST_F(ContentEffects, APartsNameFindsNothingOutsideTheRoot) {
    const std::string outside = Folder.Write("outside.fx", WriteEffect()).replace_extension().string();
    for (const std::string& name : {std::string("../outside"), outside}) {
        Folder.Write("models/odd.glb", MakeShip(name).ToGlb());
        ContentManager inner(Device, (Folder.GetPath() / "models").string(), {.Strict = true, .FindEffects = true});
        EXPECT_EQ(GetSourceName(inner.Load<Model>("odd")), "its material");
    }
}

TEST_F(ContentEffects, EachVariantKeepsItsMaterialAndFindsItsOwnEffect) {
    Folder.Write("plain.fx", WriteEffect("DiffuseColor", "float4 DiffuseColor;"));
    auto ship = Manager.Load<Model>("models/ship", {.Effect = "plain"});
    for (const int variant : {-1, 0, -1}) {
        ship.SetVariant(variant);
        EXPECT_EQ(GetSourceName(ship), "plain.fx");
        EXPECT_TRUE(IsNear(Draw(ship), variant == 0 ? Color::Blue : Color::Red));
    }
    Folder.Write("models/Rust.fx", WriteEffect());
    ship = LoadFinding();
    EXPECT_EQ(GetSourceName(ship), "its material");
    ship.SetVariant("Old");
    EXPECT_EQ(GetSourceName(ship), "models/Rust.fx");
}

TEST_F(ContentEffects, OnlyABrokenEffectThatTheOptionsNameFailsTheLoad) {
    Folder.Write("models/ship.fx", "\n#error broken\n");
    const Model ship = LoadFinding();
    EXPECT_EQ(GetSourceName(ship), "its material");
    EXPECT_NE(GetMessage(ship, "effect-unusable").find("ship.fx:2"), std::string::npos);
    const auto refuse = [this](const LoadOptions& options) {
        return CatchLoadFailure([&] { Manager.Load<Model>("models/ship", options); }).GetCode();
    };
    EXPECT_EQ(refuse({.Strict = true, .FindEffects = true}), "effect-unusable");
    EXPECT_EQ(refuse({.Effect = "models/ship"}), "error-directive");
    EXPECT_EQ(refuse({.Effect = "gone"}), "file-not-found");

    Folder.Write("noisy.fx", WriteEffect("1", "#warning noisy"));
    EXPECT_NE(GetMessage(Manager.Load<Model>("models/ship", {.Effect = "noisy"}), "warning-directive"), "");
    EXPECT_EQ(refuse({.Strict = true, .Effect = "noisy"}), "warning-directive");
}

TEST_F(ContentEffects, ACustomEffectIsACloneOfItsSourceWithTheStoredParameters) {
    Folder.Write("shaders/toon.fx", WriteEffect("Tint * Gain * tex2D(S, 0)",
                                                "float4 Tint; float Gain; float Steps[2]; float3 Direction = 7;"
                                                "texture Ramp; sampler S = sampler_state { Texture = <Ramp>; };"));
    const auto shared = Manager.Load<Effect>("shaders/toon");
    shared.GetParameters()["Direction"].SetValue(Vector3::One);
    const auto car = Manager.Load<Model>("models/car", {.Strict = true});
    const EffectParameterCollection parameters = GetPartEffect(car).GetParameters();
    EXPECT_EQ(parameters["Steps"].GetValueSingleArray(2), (std::vector{0.25F, 0.5F}));
    EXPECT_EQ(parameters["Direction"].GetValueVector3(), Vector3(7));
    EXPECT_EQ(shared.GetParameters()["Gain"].GetValueSingle(), 0);
    EXPECT_NE(GetMessage(car, "effect-parameter-type").find("Direction"), std::string::npos);
    EXPECT_NE(GetMessage(car, "effect-parameter-unknown").find("Absent"), std::string::npos);
    EXPECT_TRUE(IsNear(Draw(car), Color(102, 102, 0)));
    EXPECT_TRUE(IsNear(Draw(Manager.Load<Model>("models/car", {.Effect = "shaders/toon"})), Color(102, 102, 0)));
}

TEST_F(ContentEffects, ACustomEffectWithoutAUsableSourceKeepsItsStandIn) {
    const auto load = [this](const LoadOptions& options) { return Manager.Load<Model>("models/car", options); };
    EXPECT_NE(GetMessage(load({}), "custom-effect").find("\"shaders/Toon.fx\""), std::string::npos);
    EXPECT_EQ(CatchLoadFailure([&] { load({.Strict = true}); }).GetCode(), "custom-effect");
    Folder.Write("other.fx", WriteEffect());
    EXPECT_EQ(GetSourceName(load({.Strict = true, .Effect = "other"})), "other.fx");

    Folder.Write("shaders/Toon_0.fx", "#error broken\n");
    const Model car = load({});
    EXPECT_EQ(GetSourceName(car), "its material");
    EXPECT_NE(GetMessage(car, "effect-unusable"), "");
}

TEST_F(ContentEffects, ACnjPartNamesItsEffect) {
    const std::array<float, 24> vertices{0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 1};
    const std::array<std::uint16_t, 3> indices{0, 1, 2};
    Folder.Write("v.bin", std::as_bytes(std::span(vertices)));
    Folder.Write("i.bin", std::as_bytes(std::span(indices)));
    const std::string entry = R"({"vertices":"v.bin","indices":"i.bin","vertexStride":32,"effect":")";
    Folder.Write("m.cnj",
                 R"({"cnjVersion":2,"type":"Model","meshes":[)" + entry + R"(.\\toon"},)" + entry + R"(gone"}]})");
    Folder.Write("toon.fx", WriteEffect());
    const auto model = Manager.Load<Model>("m");
    EXPECT_EQ(GetSourceName(model), "toon.fx");
    EXPECT_EQ(model.GetReport().size(), 1U);
    EXPECT_NE(GetMessage(model, "custom-effect").find("gone.fx"), std::string::npos);
}

}  // namespace
}  // namespace maquette::test
