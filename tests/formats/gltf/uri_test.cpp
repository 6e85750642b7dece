// Base64, data URIs and the files that a model names.

#include <hwy/targets.h>

#include <random>

#include "formats/gltf/base64.hpp"
#include "formats/gltf/gltf_file.hpp"
#include "formats/text.hpp"

namespace maquette::test {
namespace {

std::string MakeNoise(std::size_t size) {
    std::mt19937 random(1);
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

std::optional<std::string> Decode(std::string_view text, const Executor& executor = *Executor::Serial()) {
    const std::optional<Bytes> bytes = formats::gltf::DecodeBase64(text, executor);
    return bytes ? std::optional(std::string(formats::AsText(*bytes))) : std::nullopt;
}

template <class Check>
void OnEachInstructionSet(const Check& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// The report of "models/a.gltf", whose buffer is the file `name` and is called `uri`.
std::string LoadBufferAs(std::string_view uri, const std::string& name) {
    const GltfFile file = GltfFile::Triangle();
    MemorySource source;
    source.Add("models/a.gltf", file.ToGltf(uri));
    source.Add(name, file.GetBinary());
    const ModelData model = LoadModelData(source, "models/a.gltf");
    EXPECT_EQ(GetValue(model, VertexElementUsage::Position, 1), Vector4(1, 0, 0, 1));
    return GetCodes(model);
}

ModelData LoadImageAt(std::string_view uri) {
    GltfFile file = GltfFile::Triangle();
    file.Add("images", fmt::format("{{'uri':'{}'}}", uri));
    return LoadText(file.ToGltf());
}

TEST(Base64, DecodesEveryLengthWithOrWithoutPadding) {
    EXPECT_EQ(Decode("Zm9vYmE="), "fooba");
    OnEachInstructionSet([] {
        for (std::size_t size = 0; size < 400; ++size) {
            const std::string bytes = MakeNoise(size);
            const std::string text = ToBase64(bytes);
            ASSERT_EQ(Decode(text), bytes);
            ASSERT_EQ(Decode(text.substr(0, text.find('='))), bytes);
        }
    });
}

TEST(Base64, TakesOnlyItsAlphabetInEveryPosition) {
    OnEachInstructionSet([] {
        for (int code = 0; code < 256; ++code) {
            for (std::size_t position = 0; position < 250; position += 7) {
                std::string text(256, 'A');
                text[position] = static_cast<char>(code);
                const std::optional<std::string> bytes = Decode(text);
                ASSERT_EQ(bytes.has_value(), std::isalnum(code) != 0 || code == '+' || code == '/') << code;
                ASSERT_TRUE(!bytes || ToBase64(*bytes) == text) << code;
            }
        }
    });
}

TEST(Base64, ThreadsGiveTheSameBytes) {
    const std::string bytes = MakeNoise(2'000'000);
    EXPECT_TRUE(Decode(ToBase64(bytes), *Executor::Parallel()) == bytes);
}

TEST(GltfDataUri, IsReadInEverySpelling) {
    const std::string bytes = "\xFB\xFF\xBF\x01";  // "+/+/AQ=="
    for (const char* uri : {"data:;base64,+/+/AQ==", "DATA:;BASE64,+/+/AQ", R"(data:a\/b;base64,\u002B\/+\/AQ\u003d=)",
                            R"(data:;base64,+/+/\r\nAQ==\n)", "data:;base64,-_-_AQ%3D%3D", "data:a/b,%FB%ff%BF%01"}) {
        EXPECT_EQ(formats::AsText(LoadImageAt(uri).Images.at(0).Encoded), bytes) << uri;
    }
}

TEST(GltfDataUri, AnUnusualTypeIsDecodedAndReported) {
    const std::string payload = ToBase64(GltfFile::Triangle().GetBinary());
    EXPECT_EQ(LoadBufferAs("data:application/gltf-buffer;base64," + payload, "unused"), "");
    EXPECT_EQ(LoadBufferAs("data:text/plain;base64," + payload, "unused"), "data-uri-type");
}

TEST(GltfUri, NamesAreFoundAsExportersWriteThem) {
    EXPECT_EQ(LoadBufferAs("a%20b%C3%BC.bin", "models/a b\xC3\xBC.bin"), "");
    EXPECT_EQ(LoadBufferAs("./../shared/\xC3\xBC.bin", "shared/\xC3\xBC.bin"), "");
    EXPECT_EQ(LoadBufferAs("a 100%.bin", "models/a 100%.bin"), "uri-unescaped");
    EXPECT_EQ(LoadBufferAs("a%20b.bin", "models/a%20b.bin"), "uri-unescaped");
    EXPECT_EQ(LoadBufferAs(R"(data\\a.bin)", "models/data/a.bin"), "uri-backslash");
    EXPECT_EQ(LoadBufferAs("Data/ShipHull.BIN", "models/data/ShipHull.bin"), "uri-case-differs");
    EXPECT_EQ(LoadBufferAs("SHIP.bin", "models/Ship.bin"), "uri-case-differs");
    EXPECT_EQ(LoadBufferAs("A%20B.bin", "models/a b.bin"), "uri-case-differs");
    EXPECT_EQ(LoadBufferAs("A%20B.bin", "models/a%20b.bin"), "uri-unescaped uri-case-differs");
}

TEST(GltfUri, ANameThatMatchesTwoFilesInAnotherCaseMatchesNone) {
    const GltfFile file = GltfFile::Triangle();
    MemorySource source;
    source.Add("ship.bin", file.GetBinary());
    source.Add("Ship.bin", file.GetBinary());
    EXPECT_THROW(LoadText(file.ToGltf("SHIP.bin"), {}, source), ContentLoadException);
}

TEST(GltfUri, ABufferThatCannotBeReadFailsTheLoad) {
    const GltfFile file = GltfFile::Triangle();
    EXPECT_TRUE(IsRefused(file.ToGltf("gone.bin"), "file-not-found", "buffers[0]: cannot read \"gone.bin\""));
    EXPECT_TRUE(IsRefused(file.ToGltf(""), "property-missing", "uri"));
    EXPECT_TRUE(IsRefused(file.ToGltf("data:;base64,AA!A"), "data-uri-invalid"));
    EXPECT_TRUE(IsRefused(file.ToGltf("data:;base64,AAAA"), "file-truncated", "3 of its 72 bytes"));
    for (const char* uri : {"../a.bin", "%2E%2E%2Fa.bin", R"(..\\a.bin)", "/a.bin", "C:/a.bin", "file:a.bin"}) {
        EXPECT_TRUE(IsRefused(file.ToGltf(uri), "outside-root", "buffers[0]")) << uri;
    }
}

TEST(GltfUri, ABufferThatIsAGitLfsPointerIsCalledOne) {
    MemorySource source;
    source.Add("a.bin", "version https://git-lfs.github.com/spec/v1\n" + std::string(100, 'x'));
    try {
        LoadText(GltfFile::Triangle().ToGltf("a.bin"), {}, source);
        FAIL();
    } catch (const ContentLoadException& failure) {
        EXPECT_NE(failure.GetCause().find("git lfs pull"), std::string::npos);
    }
}

TEST(GltfUri, AQueryOrFragmentIsNoPartOfTheFileName) {
    const GltfFile file = GltfFile::Triangle();
    MemorySource source;
    source.Add("a.bin", file.GetBinary());
    EXPECT_EQ(LoadText(file.ToGltf("a.bin?raw=true"), {.Strict = true}, source).Parts.size(), 1U);
    EXPECT_EQ(LoadText(file.ToGltf("a.bin#top"), {.Strict = true}, source).Parts.size(), 1U);
    EXPECT_THROW(LoadText(file.ToGltf("b.bin?a.bin"), {}, source), ContentLoadException);
}

TEST(GltfUri, AnImageThatCannotBeReadIsLeftEmptyWithAdvice) {
    const ModelData missing = LoadImageAt("gone.png");
    EXPECT_TRUE(missing.Images.at(0).Encoded.empty());
    ASSERT_EQ(GetCodes(missing), "image-missing");
    EXPECT_NE(missing.Report[0].Message.find("put the image there"), std::string::npos);

    const ModelData outside = LoadImageAt("../a.png");
    EXPECT_TRUE(outside.Images.at(0).Encoded.empty());
    ASSERT_EQ(GetCodes(outside), "image-outside-root");
    EXPECT_NE(outside.Report[0].Message.find("choose a root"), std::string::npos);
}

}  // namespace
}  // namespace maquette::test
