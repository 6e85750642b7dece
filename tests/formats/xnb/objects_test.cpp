#include <gtest/gtest.h>

#include <stdexcept>

#include "formats/xnb/read_xnb.hpp"
#include "formats/xnb/xnb_file.hpp"
#include "maquette/formats/xnb_readers.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

LoadOptions WithTypes(const std::vector<XnbType>& types) {
    auto readers = std::make_shared<XnbReaders>();
    for (const XnbType& type : types) readers->Add(type);
    return {.XnbReaders = readers};
}

TagValue LoadTag(const XnbWriter& tag, const std::vector<XnbType>& types = {}) {
    return LoadXnb(XnbModel{.Tag = tag}.Write().GetFile(), WithTypes(types)).Tags;
}

template <class... Values>
TagValue LoadPlainTag(std::string_view reader, const Values&... values) {
    return LoadTag([&](XnbFile& file) { file.Begin(reader).Put(values...); });
}

TEST(XnbTags, NumbersAndMathTypesKeepTheirValues) {
    EXPECT_EQ(LoadPlainTag("Boolean", true), true);
    EXPECT_EQ(LoadPlainTag("SByte", '\xFF'), -1);
    EXPECT_EQ(LoadPlainTag("UInt16", std::uint16_t{65535}), 65535);
    EXPECT_EQ(LoadPlainTag("UInt32", -1), std::int64_t{0xFFFFFFFF});
    EXPECT_EQ(LoadPlainTag("UInt64", std::uint64_t{1} << 63), 0x1p63);
    EXPECT_EQ(LoadPlainTag("Double", 0.1), 0.1);
    EXPECT_EQ(LoadPlainTag("Char", '\xC3', '\xA4'), "\xC3\xA4");
    EXPECT_EQ(LoadPlainTag("Decimal", 125, 0, 0, 0x80020000), -1.25);
    EXPECT_EQ(LoadPlainTag("DateTime", std::int64_t{1} << 62 | 77), 77);
    EXPECT_EQ(LoadPlainTag("Color", 0x04030201), Color(1, 2, 3, 4));
    EXPECT_EQ(LoadPlainTag("BoundingBox", Vector3::Zero, Vector3::One), BoundingBox(Vector3::Zero, Vector3::One));
    EXPECT_EQ(LoadPlainTag("Rectangle", 1, 2, 3, 4)["Width"], 3);
    EXPECT_EQ(LoadPlainTag("Plane", Vector3::UnitY, 2.0F)["D"], 2.0);
    EXPECT_EQ(LoadPlainTag("Curve", 0, 1, 1, 1.0F, 2.0F, 3.0F, 4.0F, 0)["Keys"].GetList()[0]["TangentIn"], 3.0);
}

TEST(XnbTags, CollectionsHoldStructsBareAndClassesAsObjects) {
    const std::string vector3 = "Microsoft.Xna.Framework.Vector3";
    const TagValue tags = LoadTag([&](XnbFile& file) {
        file.List("Enum", {"Game.Side"});
        file.Begin("Dictionary", {"System.String", "System.Object"}).Put(6);
        file.String("arrays")
            .Begin("List", {vector3 + "[]"})
            .Put(2)
            .Null()
            .Begin("Array", {vector3})
            .Put(1, Vector3::One);
        file.String("enums").Begin("Array", {"Game.Side"}).Put(2, 4, 5);
        file.String("maybe").Begin("List", {"System.Nullable`1[[System.Int32, mscorlib]]"}).Put(2, false, true, 8);
        file.String("byNumber").Begin("Dictionary", {"System.Int32", "System.String"}).Put(1, -3).String("x");
        file.String("byPoint").Begin("Dictionary", {vector3, "System.Boolean"}).Put(1, Vector3::One, true);
        file.String("grid").Begin("MultiArray", {"System.Int32"}).Put(2, 1, 2, 6, 7);
    });
    EXPECT_EQ(tags["arrays"], TagValue::FromList({{}, TagValue::FromList({Vector3::One})}));
    EXPECT_EQ(tags["enums"], TagValue::FromList({4, 5}));
    EXPECT_EQ(tags["maybe"], TagValue::FromList({{}, 8}));
    EXPECT_EQ(tags["byNumber"]["-3"], "x");
    EXPECT_EQ(tags["byPoint"].GetList()[0], TagValue::FromList({Vector3::One, true}));
    EXPECT_EQ(tags["grid"]["Items"], TagValue::FromList({6, 7}));
}

TEST(XnbTags, TexturesBecomeImagesAndOtherAssetsTheirNames) {
    XnbFile texture;
    WriteTexel(texture);
    MemorySource source;
    source.Add("models/wood.xnb", texture.GetFile());
    source.Add("low.xnb", XnbModel().Write().GetFile());
    const XnbWriter tag = [](XnbFile& file) {
        WriteTexel(file.Begin("List", {"System.Object"}).Put(4), Color::Blue);
        for (const char* name : {"Wood", "..\\low", "..\\..\\outside"}) file.Begin("ExternalReference").Text(name);
    };
    const LoadOptions options;
    const ModelData model = LoadXnb(XnbModel{.Tag = tag}.Write().GetFile(), options, source);
    EXPECT_EQ(model.Tags, TagValue::FromList({TagValue::FromImage(0), TagValue::FromImage(1), "low", {}}));
    EXPECT_EQ(ListCodes(model), "tag-dropped");
    formats::LoadContext context(source, "inline", options);
    EXPECT_EQ(formats::xnb::ReadXnbTexture(context, model.Images.at(0).Encoded).ToImage().Pixels.at(0), Color::Blue);
}

TEST(XnbTags, EndlessNestingIsRefused) {
    const XnbWriter deep = [](XnbFile& file) {
        for (int level = 0; level < 1000; ++level) file.Begin("List", {"System.Object"}).Put(1);
        file.Null();
    };
    EXPECT_EQ(GetRefusal(XnbModel{.Tag = deep}.Write().GetFile()), "limit-exceeded");

    // Each link is shallow, and they are met from the far end.
    static constexpr int links = 1000;
    const XnbModel model{.Tag = [](XnbFile& file) {
        file.Begin("List", {"Game.Link"}).Put(links);
        for (std::size_t link = 0; link < links; ++link) file.Begin("Reflective", {"Game.Link"}).Packed(4 + link);
    }};
    XnbFile file = model.Write();
    file.SharedCount += links;
    for (std::size_t link = 0; link < links; ++link)
        file.Begin("Reflective", {"Game.Link"}).Packed(link == 0 ? 0 : 3 + link);
    EXPECT_EQ(GetRefusal(file.GetFile(), WithTypes({{.Name = "Link", .Fields = {{"Next", "Link", true}}}})),
              "limit-exceeded");
}

TEST(XnbReaders, AnUnknownTypeIsRefusedByNameOnlyWhenUsed) {
    EXPECT_TRUE(LoadTag([](XnbFile& file) { file.Null().List("Game.UnusedReader"); }).IsNull());
    const std::vector<std::pair<XnbWriter, std::string>> cases = {
        {[](XnbFile& file) { file.Begin("Game.ModelReader, Game"); }, "Game.ModelReader"},
        {[](XnbFile& file) { file.Begin("Reflective", {"Game.Door"}); }, "Game.Door"},
        {[](XnbFile& file) { file.Begin("List", {"Game.Hinge"}).Put(1, 0); }, "Game.Hinge"},
        {[](XnbFile& file) { file.Begin("Reflective", {"Game.SkinningData"}).String("?"); }, "SkinningData"},
    };
    for (const auto& each : cases) {
        const ContentLoadException failure = CatchLoadFailure([&] { LoadTag(each.first); });
        EXPECT_EQ(failure.GetCode(), "xnb-reader-unknown");
        EXPECT_NE(failure.GetCause().find(each.second), std::string::npos) << failure.what();
    }
}

TEST(XnbReaders, AModelIsTakenFromAReflectiveClassWhoseFieldsBecomeItsTags) {
    const XnbModel inner{.Tag = [](XnbFile& file) { file.String("its own"); }};
    XnbFile file;
    inner.WriteModel(file.Begin("Reflective", {"Game.Door"}).Put(2.5F));
    file.Begin("List", {"Game.Door+Hinge"}).Put(1, Vector3::UnitY, true, 3).Packed(4);
    inner.WriteShared(file);
    file.Begin("Reflective", {"Game.Lock"}).String("brass").Packed(4);
    ++file.SharedCount;

    const ModelData model = LoadXnb(
        file.GetFile(),
        WithTypes(
            {{.Name = "Game.Door",
              .Fields = {{"Width", "float"}, {"Model", "Model"}, {"Hinges", "List<Hinge>"}, {"Lock", "Lock", true}}},
             {.Name = "Hinge", .IsValueType = true, .Fields = {{"Axis", "Vector3"}, {"Screws", "int?"}}},
             {.Name = "Lock", .Fields = {{"Metal", "string"}, {"Self", "Lock", true}}}}));
    EXPECT_EQ(model.Meshes.size(), 1U);
    EXPECT_EQ(model.Tags["Width"], 2.5);
    EXPECT_EQ(model.Tags["Model"], "its own");
    EXPECT_EQ(model.Tags["Hinges"].GetList()[0], TagValue::FromTags({{"Axis", Vector3::UnitY}, {"Screws", 3}}));
    EXPECT_EQ(model.Tags["Lock"], TagValue::FromTags({{"Metal", "brass"}, {"Self", {}}}));
    EXPECT_EQ(ListCodes(model), "tag-dropped");
}

TEST(XnbReaders, AGamesOwnReaderBuildsItsOwnObject) {
    struct Path {
        Vector2 Start;
        std::string Sound;
        std::string Owner;
    };
    const auto read = [](XnbReader& input) {
        const auto path = std::make_shared<Path>(Path{input.ReadVector2(), input.ReadExternalReference()});
        input.ReadSharedResource([path](const TagValue& owner) { path->Owner = owner.GetString(); });
        return TagValue::FromObject(path);
    };
    XnbFile file = XnbModel{.Tag = [](XnbFile& out) {
                       out.Begin("Game.PathReader, Game").Put(Vector2(1, 2)).Text("step").Packed(4);
                   }}.Write();
    file.String("guard");
    ++file.SharedCount;
    const ModelData model =
        LoadXnb(file.GetFile(), WithTypes({{.Name = "Path", .Reader = "Game.PathReader", .Read = read}}));
    const Path& path = *std::any_cast<std::shared_ptr<Path>>(model.Tags.GetObject());
    EXPECT_EQ(std::tuple(path.Start, path.Sound, path.Owner), std::tuple(Vector2(1, 2), "models/step", "guard"));

    const auto fail = [](XnbReader&) -> TagValue { throw std::runtime_error("no"); };
    EXPECT_EQ(GetRefusal(file.GetFile(), WithTypes({{.Name = "Path", .Reader = "PathReader", .Read = fail}})),
              "xnb-reader-failed");
}

TEST(XnbReaders, ATypeIsAddedOnceAndDescribedOneWay) {
    EXPECT_THROW(WithTypes({{.Name = ""}}), ArgumentNullException);
    EXPECT_THROW(WithTypes({{.Name = "A"}, {.Name = "A"}}), ArgumentException);
    EXPECT_THROW(WithTypes({{.Name = "A", .Fields = {{"B", "int"}}, .Read = &XnbReader::ReadObject}}),
                 ArgumentException);
}

}  // namespace
}  // namespace maquette::test
