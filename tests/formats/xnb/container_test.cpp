#include <gtest/gtest.h>

#include "formats/xnb/document.hpp"
#include "formats/xnb/read_xnb.hpp"
#include "formats/xnb/xnb_file.hpp"
#include "support/dice.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

template <class Read>
auto ReadXnbWith(const std::string& file, Read read, const LoadOptions& options = {}) {
    MemorySource source;
    source.Add("t.xnb", file);
    formats::LoadContext context(source, "t.xnb", options);
    return read(context, source.Read("t.xnb", {}));
}

std::string ExpandObjects(const std::string& file) {
    return ReadXnbWith(file, [](formats::LoadContext& context, const Bytes& bytes) {
        formats::xnb::Document document(context, bytes);
        return std::string(document.ReadText(document.Remaining()));
    });
}

TextureData LoadXnbTexture(const XnbFile& file) { return ReadXnbWith(file.GetFile(), formats::xnb::ReadXnbTexture); }

/// Noise, and repeats of every length from near and far.
std::string MakeRepetitive(std::size_t size) {
    Dice dice(1);
    std::string data;
    while (data.size() < size) {
        const std::array<std::size_t, 8> distances{1, 2, 7, 12, 16, 64, 1000, 40000};
        const std::size_t distance = distances[static_cast<std::size_t>(dice.Below(distances.size()))];
        for (int left = dice.Below(dice.OneIn(4) ? 300 : 12); left > 0 && distance <= data.size(); --left) {
            data += data[data.size() - distance];
        }
        for (int left = dice.Below(6); left > 0; --left) data += static_cast<char>(dice.Below(256));
    }
    return data;
}

/// A model that uses much of the format, plain and in each compression.
std::vector<std::string> MakeSpecimens() {
    const XnbWriter tag = [](XnbFile& file) {
        file.Begin("Dictionary", {"System.String", "System.Object"}).Put(3);
        file.String("list").Begin("List", {"System.Int32"}).Put(2, 5, 6).String("texture");
        WriteTexel(file);
        file.String("skin").Begin("tainicom.Aether.Animation.Content.AnimationsReader").Put(1).Text("Walk");
        file.Begin("tainicom.Aether.Animation.Content.ClipReader").Put(std::int64_t{10}, 1, 0, std::int64_t{5});
        file.Put(Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ, Vector3::One);
        file.Put(1, Matrix::Identity, 1, Matrix::Identity, 1, -1, 1).Text("Hip");
    };
    const XnbFile file = XnbModel{.Bones = {{"Root"}, {"Hip", 0}}, .HasWeights = true, .Tag = tag}.Write();
    return {file.GetFile(), PackLzx(file, {1, 3, 2}, 401), PackLz4(file)};
}

TEST(XnbContainer, LzxExpandsEachKindOfBlockAcrossFrames) {
    const std::string data = MakeRepetitive(100'000);
    XnbFile file;
    file.Raw(data);
    const std::vector<std::pair<std::vector<unsigned>, std::size_t>> plans = {
        {{1}, 1'000'000}, {{2}, 50'000}, {{3}, 40'001}, {{1, 3, 2, 3, 3}, 7'777}, {{3, 1}, 0x8000}, {{2, 3}, 0x4001}};
    for (const auto& [types, blockSize] : plans) {
        EXPECT_TRUE(ExpandObjects(PackLzx(file, types, blockSize)) == data) << blockSize;
    }
}

TEST(XnbContainer, CompressedFilesLoadAsPlainOnesDo) {
    for (const std::string& file : MakeSpecimens()) {
        const ModelData model = LoadXnb(file, {.Strict = true});
        EXPECT_EQ(model.Format, "xnb");
        EXPECT_EQ(model.Tags["list"], TagValue::FromList({5, 6}));
        EXPECT_EQ(model.Clips.size(), 1U);
    }
}

TEST(XnbContainer, EveryTruncationIsRefusedWhetherOrNotTheHeaderAdmitsIt) {
    const std::vector<std::string> files = MakeSpecimens();
    for (const std::string& file : files) {
        const std::size_t spare = &file == &files[1] ? 5 : 0;
        for (std::uint32_t size = 3; size < file.size(); ++size) {
            std::string cut = file.substr(0, size);
            ASSERT_EQ(GetRefusal(cut), "file-truncated") << size;
            if (size < 10 || size >= file.size() - spare) continue;
            std::memcpy(&cut[6], &size, sizeof size);
            const std::string code = GetRefusal(cut);
            ASSERT_TRUE(code == "file-truncated" || code == "compression-invalid") << size << " " << code;
        }
    }
}

TEST(XnbContainer, DamageIsRefusedOrGivesAValidModel) {
    Dice dice(2);
    for (const std::string& file : MakeSpecimens()) {
        int refused = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            std::string damaged = file;
            for (int left = 1 + dice.Below(3); left > 0; --left) {
                damaged[static_cast<std::size_t>(dice.Below(file.size()))] =
                    static_cast<char>(dice.Below(dice.OneIn(2) ? 4 : 256));
            }
            refused += GetRefusal(damaged, {.Limits = {.MaxExpandedBytes = 1 << 24}}) != "none" ? 1 : 0;
        }
        EXPECT_GT(refused, 300);
        EXPECT_LT(refused, 1500);
    }
}

TEST(XnbContainer, OtherPlatformsVersionsAndContentAreRefusedByName) {
    XnbFile file = XnbModel().Write();
    file.Platform = 'x';
    const ContentLoadException xbox = CatchLoadFailure([&] { LoadXnb(file.GetFile()); });
    EXPECT_EQ(xbox.GetCode(), "platform-unsupported");
    EXPECT_NE(xbox.GetCause().find("Xbox 360"), std::string::npos);
    file.Platform = 'd';
    EXPECT_EQ(GetRefusal(file.GetFile()), "none");
    file.Version = 6;
    EXPECT_EQ(GetRefusal(file.GetFile()), "version-unsupported");

    const ContentLoadException font = CatchLoadFailure([] { LoadXnb(XnbFile().Begin("SpriteFont").GetFile()); });
    EXPECT_EQ(font.GetCode(), "not-a-model");
    EXPECT_NE(font.GetCause().find("SpriteFontReader"), std::string::npos);
}

TEST(XnbContainer, AnExpandedSizeIsCheckedBeforeItIsAllocated) {
    const XnbFile file = XnbModel().Write();
    EXPECT_EQ(GetRefusal(file.Wrap(0x40, "\xFF\xFF\xFF\x7Ftiny")), "compression-invalid");
    EXPECT_EQ(GetRefusal(file.Wrap(0x80, "\xFF\xFF\xFF\x7Ftiny")), "compression-invalid");
    EXPECT_EQ(GetRefusal(PackLz4(file), {.Limits = {.MaxExpandedBytes = 100}}), "limit-exceeded");
}

TEST(XnbTexture, FacesAndLevelsAreJoinedInOrder) {
    XnbFile cube;
    cube.Begin("TextureCube").Put(12, 2, 2);
    for (char face = 'a'; face < 'g'; ++face) cube.Put(4).Raw(std::string(4, face)).Put(1, '.');
    const TextureData faces = LoadXnbTexture(cube);
    EXPECT_EQ(std::tuple(faces.Shape, faces.Format, faces.Height, faces.Levels),
              std::tuple(TextureShape::Cube, SurfaceFormat::Alpha8, 2, 2));
    EXPECT_EQ(formats::AsText(faces.Texels), "aaaa.bbbb.cccc.dddd.eeee.ffff.");

    const TextureData volume =
        LoadXnbTexture(XnbFile().Begin("Texture3D").Put(12, 1, 2, 3, 2, 6).Raw("abcdef").Put(1, 'g'));
    EXPECT_EQ(std::tuple(volume.Width, volume.Height, volume.Depth), std::tuple(1, 2, 3));
    EXPECT_EQ(formats::AsText(volume.Texels), "abcdefg");
}

TEST(XnbTexture, EachProducersFormatsBecomeXnas) {
    const auto load = [](int version, int format, std::string_view texels) {
        XnbFile file;
        file.Version = version;
        const TextureData texture =
            LoadXnbTexture(file.Begin("Texture2D").Put(format, 1, 1, 1, static_cast<int>(texels.size())).Raw(texels));
        return std::tuple(texture.Format, std::string(formats::AsText(texture.Texels)), texture.Premultiplied);
    };
    EXPECT_EQ(load(5, 0, "rgba"), std::tuple(SurfaceFormat::Color, "rgba", true));
    EXPECT_EQ(load(5, 20, "bgrx"), std::tuple(SurfaceFormat::Color, "rgb\xFF", true));
    EXPECT_EQ(load(5, 32, "bgra"), std::tuple(SurfaceFormat::Color, "rgba", true));
    EXPECT_EQ(load(5, 70, "12345678"), std::tuple(SurfaceFormat::Dxt1, "12345678", true));
    EXPECT_EQ(load(4, 1, "bgra"), std::tuple(SurfaceFormat::Color, "rgba", false));
    EXPECT_EQ(load(4, 28, "12345678"), std::tuple(SurfaceFormat::Dxt1, "12345678", false));
    EXPECT_NE(CatchLoadFailure([&] { load(5, 60, "12345678"); }).GetCause().find("ETC"), std::string::npos);
}

TEST(XnbTexture, AShortLevelEndsTheChainUnlessItIsTheFirst) {
    EXPECT_EQ(LoadXnbTexture(XnbFile().Begin("Texture2D").Put(4, 4, 4, 2, 8).Raw("12345678").Put(2).Raw("12")).Levels,
              1);
    const auto refusal = [](const XnbFile& file) { return CatchLoadFailure([&] { LoadXnbTexture(file); }).GetCode(); };
    EXPECT_EQ(refusal(XnbFile().Begin("Texture2D").Put(0, 2, 2, 1, 4).Raw("rgba")), "texture-invalid");
    EXPECT_EQ(refusal(XnbFile().Begin("Texture2D").Put(0, -1, 1, 1, 4).Raw("rgba")), "texture-invalid");
    EXPECT_EQ(refusal(XnbFile().Begin("Texture2D").Put(0, 1 << 20, 1, 1, 4).Raw("rgba")), "limit-exceeded");
    EXPECT_EQ(refusal(XnbModel().Write()), "image-undecodable");
}

}  // namespace
}  // namespace maquette::test
