#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "formats/hdr/environment_cache.hpp"
#include "formats/hdr/radiance.hpp"
#include "maquette/formats/load_environment.hpp"
#include "support/environments.hpp"
#include "support/files.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

namespace fs = std::filesystem;

std::string Raw(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += static_cast<char>(value);
    return bytes;
}

std::string Header(const std::string& size, const std::string& variables = "") {
    return "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n" + variables + "\n" + size + "\n";
}

/// With this exponent a mantissa is its own value.
constexpr int Whole = 136;

/// Eight pixels, whose red is 1, 2, 3, 9, 9, 9, 9, 9, with a green of 20 and a blue of 30.
std::string RunLengthRow() { return Raw({2, 2, 0, 8, 3, 1, 2, 3, 133, 9, 136, 20, 136, 30, 136, Whole}); }
std::string OldRunRow() { return Raw({200, 0, 0, Whole, 1, 1, 1, 6, 150, 0, 0, Whole}); }
std::string SmallFile() { return Header("-Y 2 +X 8") + RunLengthRow() + OldRunRow(); }

hdr::Picture Decode(const std::string& contents) { return hdr::DecodeRadiance(contents, "sky.hdr", {}); }

std::vector<float> GetReds(const hdr::Picture& picture) {
    std::vector<float> reds;
    reds.reserve(picture.Pixels.size());
    for (const Vector3& pixel : picture.Pixels) reds.push_back(pixel.X);
    return reds;
}

EnvironmentMaps Load(const std::string& contents, const fs::path& cache, const Limits& limits = {}) {
    MemorySource source;
    source.Add("sky.hdr", contents);
    return GetMaps(
        LoadEnvironment(source, "sky.hdr", {.Limits = limits, .CacheFolder = cache.string(), .CubeSize = 16}));
}

std::string GetRefusal(const std::string& contents, const Limits& limits = {}) {
    const ContentLoadException failure = CatchLoadFailure([&] { Load(contents, "", limits); });
    EXPECT_EQ(failure.GetFile(), "sky.hdr");
    return failure.GetCode();
}

bool HaveSameCubes(const EnvironmentMaps& left, const EnvironmentMaps& right) {
    return std::ranges::equal(left.Diffuse.Texels, right.Diffuse.Texels) &&
           std::ranges::equal(left.Specular.Texels, right.Specular.Texels) &&
           std::ranges::equal(left.Sheen.Texels, right.Sheen.Texels);
}

std::vector<fs::path> ListFiles(const fs::path& folder) {
    return {fs::directory_iterator(folder), fs::directory_iterator()};
}

TEST(Radiance, DecodesBothKindsOfRunInOneFile) {
    const hdr::Picture picture = Decode(SmallFile());
    EXPECT_EQ(GetReds(picture), (std::vector<float>{1, 2, 3, 9, 9, 9, 9, 9, 200, 200, 200, 200, 200, 200, 200, 150}));
    EXPECT_EQ(picture.Pixels[7], Vector3(9, 20, 30));
}

TEST(Radiance, DecodesExponents) {
    const hdr::Picture picture = Decode(Header("-Y 1 +X 3") + Raw({128, 64, 0, 129, 9, 9, 9, 0, 128, 0, 32, 149}));
    EXPECT_EQ(picture.Pixels, (std::vector<Vector3>{{1, 0.5F, 0}, {0, 0, 0}, {1048576, 0, 262144}}));
}

TEST(Radiance, OldRunsInARowAreOneCount) {
    const std::string row = Raw({200, 0, 0, Whole, 1, 1, 1, 3, 1, 1, 1, 1});
    EXPECT_EQ(GetReds(Decode(Header("-Y 1 +X 260") + row)), std::vector<float>(1 + 3 + 256, 200));
}

TEST(Radiance, ReadsHeadersAsProgramsWriteThem) {
    for (const char* header : {"#?RGBE\n\n-Y 1 +X 1\n", "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n",
                               "#?RADIANCE\n# A comment\n\tpfilt -x 1\nGAMMA=1\nEXPOSURE=0\n\n\n-Y   1 +X 1 \n"}) {
        // A pixel may look like the end of a line.
        EXPECT_EQ(Decode(header + Raw({10, 13, 200, Whole}) + "trailer").Pixels[0], Vector3(10, 13, 200)) << header;
    }
}

TEST(Radiance, UndoesEveryExposureAndColourCorrection) {
    const std::string header = Header("-Y 1 +X 1", "EXPOSURE=   2.0e+00\nEXPOSURE=4\nCOLORCORR=1 2 0.5\n");
    EXPECT_EQ(Decode(header + Raw({128, 128, 128, Whole})).Pixels[0], Vector3(16, 8, 32));
}

TEST(Radiance, TheWhiteOfXyzIsGrey) {
    const hdr::Picture picture = Decode(Header("-Y 1 +X 1", "FORMAT=32-bit_rle_xyze\n") + Raw({190, 200, 218, Whole}));
    EXPECT_LT(Vector3::Distance(picture.Pixels[0], Vector3(200)), 0.6F);
}

TEST(Radiance, TurnsEveryOrientationUpright) {
    const std::pair<const char*, std::vector<int>> orders[] = {
        {"-Y 2 +X 3", {1, 2, 3, 4, 5, 6}}, {"-Y 2 -X 3", {3, 2, 1, 6, 5, 4}}, {"+Y 2 +X 3", {4, 5, 6, 1, 2, 3}},
        {"+Y 2 -X 3", {6, 5, 4, 3, 2, 1}}, {"+X 3 -Y 2", {1, 4, 2, 5, 3, 6}}, {"+X 3 +Y 2", {4, 1, 5, 2, 6, 3}},
        {"-X 3 -Y 2", {3, 6, 2, 5, 1, 4}}, {"-X 3 +Y 2", {6, 3, 5, 2, 4, 1}}};
    for (const auto& [size, reds] : orders) {
        std::string file = Header(size);
        for (const int red : reds) file += Raw({red, 200, 0, Whole});
        const hdr::Picture picture = Decode(file);
        EXPECT_EQ(picture.Width, 3) << size;
        EXPECT_EQ(GetReds(picture), (std::vector<float>{1, 2, 3, 4, 5, 6})) << size;
    }
}

TEST(Radiance, RefusesEveryTruncation) {
    const std::string file = SmallFile();
    EXPECT_EQ(GetRefusal(""), "file-empty");
    for (std::size_t size = 1; size < file.size(); ++size) {
        EXPECT_EQ(GetRefusal(file.substr(0, size)), "file-truncated") << size;
    }
}

TEST(Radiance, AnyChangedByteGivesAPictureOrARefusal) {
    for (std::size_t index = 0; index < SmallFile().size(); ++index) {
        for (const int value : {0, 1, 2, 10, 57, 128, 255}) {
            std::string file = SmallFile();
            file[index] = static_cast<char>(value);
            try {
                const hdr::Picture picture = Decode(file);
                EXPECT_EQ(static_cast<int>(picture.Pixels.size()), picture.Width * picture.Height);
            } catch (const ContentLoadException& failure) {
                EXPECT_EQ(failure.GetFile(), "sky.hdr");
            }
        }
    }
}

TEST(Radiance, NamesWhatIsWrong) {
    EXPECT_EQ(GetRefusal("\x89PNG\r\n"), "not-an-environment");
    for (const char* size : {"-Y 0 +X 8", "-Y 1 +X -8", "-Y 1 +Y 8", "-Y 1", "8 1", "-Y 1 +X 8x"}) {
        EXPECT_EQ(GetRefusal(Header(size) + RunLengthRow()), "hdr-invalid") << size;
    }
    EXPECT_EQ(GetRefusal(Header("-Y 1 +X 8", "FORMAT=ascii\n") + RunLengthRow()), "hdr-invalid");
    EXPECT_EQ(GetRefusal(Header("-Y 1 +X 9") + RunLengthRow()), "hdr-invalid");
    EXPECT_EQ(GetRefusal(Header("-Y 1 +X 8") + Raw({2, 2, 0, 8, 137, 1})), "hdr-invalid");
    EXPECT_EQ(GetRefusal(Header("-Y 1 +X 8") + Raw({1, 1, 1, 8})), "hdr-invalid");
    EXPECT_EQ(GetRefusal(Header("-Y 1 +X 6") + OldRunRow()), "hdr-invalid");
    EXPECT_EQ(CatchLoadFailure([] { Decode(Header("-Y 2 +X 8") + RunLengthRow()); }).GetPlace(), "scanline 1");
}

TEST(Radiance, RefusesWhatPassesTheLimits) {
    EXPECT_EQ(GetRefusal(Header("-Y 4294967296 +X 4294967296")), "limit-exceeded");
    EXPECT_EQ(GetRefusal(Header("-Y 4096 +X 8192")), "limit-exceeded") << "out of proportion to so small a file";
    EXPECT_EQ(GetRefusal(SmallFile(), {.MaxImageSide = 7}), "limit-exceeded");
    EXPECT_EQ(GetRefusal(SmallFile(), {.MaxExpandedBytes = 100}), "limit-exceeded");
    EXPECT_EQ(GetRefusal(SmallFile(), {.MaxFileBytes = 10}), "limit-exceeded");
    // No machine has this much memory, so the file must be found short before any is asked for.
    EXPECT_EQ(GetRefusal(Header("-Y 16000000 +X 100000"), {.MaxExpandedBytes = UINT64_MAX, .MaxImageSide = UINT32_MAX}),
              "file-truncated");
}

TEST(EnvironmentCache, ServesTheEntryOfTheSameContent) {
    const TemporaryFolder folder;
    const fs::path cache = folder.GetPath() / "not" / "yet";
    const EnvironmentMaps first = Load(SmallFile(), cache);
    EXPECT_EQ(GetTexel(first.Panorama.GetTexels(), 2), Vector3(3, 20, 30));
    EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), cache), first));
    EXPECT_EQ(ListFiles(cache).size(), 1U);

    const EnvironmentMaps other = Load(Header("+Y 2 +X 8") + RunLengthRow() + OldRunRow(), cache);
    EXPECT_FALSE(HaveSameCubes(other, first));
    EXPECT_EQ(ListFiles(cache).size(), 2U);

    // Only a load that does not filter can give these.
    hdr::CacheEntry(cache.string(), SmallFile(), 16).Write(other);
    EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), cache), other));
}

TEST(EnvironmentCache, ReplacesADamagedEntry) {
    const TemporaryFolder cache;
    const EnvironmentMaps expected = Load(SmallFile(), cache.GetPath());
    const fs::path entry = ListFiles(cache.GetPath()).at(0);
    const std::string sound = ReadWholeFile(entry);
    std::string flipped = sound;
    flipped[1001] ^= 4;
    for (const std::string& damaged :
         {std::string(), sound.substr(0, 100), sound.substr(0, sound.size() - 1), sound + "x", flipped}) {
        cache.Write(entry.filename().string(), damaged);
        EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), cache.GetPath()), expected));
        EXPECT_TRUE(ReadWholeFile(entry) == sound);
    }
}

TEST(EnvironmentCache, IsHarmlessWhereItCannotBeWritten) {
    const TemporaryFolder folder;
    const fs::path cache = folder.GetPath() / "cache";
    const EnvironmentMaps expected = Load(SmallFile(), cache);
    const fs::path letter = folder.Write("letter", "Dear reader");
    EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), letter / "cache"), expected));

    const fs::path entry = ListFiles(cache).at(0);
    fs::remove(entry);
    fs::create_symlink(letter, entry);
    EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), cache), expected));
    EXPECT_EQ(ReadWholeFile(letter), "Dear reader");
}

TEST(EnvironmentCache, IsSharedByThreadsThatStartTogether) {
    const TemporaryFolder cache;
    const EnvironmentMaps expected = Load(SmallFile(), "");
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), cache.GetPath()), expected));
            EXPECT_TRUE(HaveSameCubes(Load(SmallFile(), cache.GetPath()), expected));
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(ListFiles(cache.GetPath()).size(), 1U);
}

/// Sets an environment variable while it lives.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, value, 1);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

TEST(EnvironmentCache, FindsItsFolderFromTheVariables) {
    const auto find = [](const char* own, const char* shared, const char* home) {
        const Variable variables[] = {{"MAQUETTE_CACHE_DIR", own}, {"XDG_CACHE_HOME", shared}, {"HOME", home}};
        return detail::GetDefaultCacheFolder();
    };
    EXPECT_EQ(find("own", "/shared", "/home"), "own");
    EXPECT_EQ(find("", "/shared", "/home"), "/shared/maquette");
    EXPECT_EQ(find("", "relative", "/home"), "/home/.cache/maquette");
    EXPECT_EQ(find("", "", ""), "");

    const TemporaryFolder cache;
    const Variable own("MAQUETTE_CACHE_DIR", cache.GetPath().c_str());
    Load(SmallFile(), "");
    EXPECT_TRUE(ListFiles(cache.GetPath()).empty());
    MemorySource source;
    source.Add("sky.hdr", SmallFile());
    LoadEnvironment(source, "sky.hdr", {.CubeSize = 16});
    EXPECT_EQ(ListFiles(cache.GetPath()).size(), 1U);
}

}  // namespace
}  // namespace maquette::test
