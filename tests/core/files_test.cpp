#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "core/file_finder.hpp"
#include "maquette/core/file_output.hpp"
#include "maquette/core/file_source.hpp"
#include "support/files.hpp"
#include "support/load_failure.hpp"

namespace maquette {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using test::CatchLoadFailure;
using test::ReadWholeFile;

std::string ReadText(const FileSource& source, std::string_view name) {
    const Bytes bytes = source.Read(name, {});
    return bytes.empty() ? "" : std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::string GetReadFailure(const FileSource& source, std::string_view name, const Limits& limits = {}) {
    return CatchLoadFailure([&] { source.Read(name, limits); }).GetCode();
}

TEST(ResolveReference, StartsAtTheFolderOfTheReferringFile) {
    EXPECT_EQ(ResolveReference("models/a.gltf", "a.bin"), "models/a.bin");
    EXPECT_EQ(ResolveReference("models/a.gltf", "../maps/a.png"), "maps/a.png");
    EXPECT_EQ(ResolveReference("models/a.gltf", "..\\maps\\a.png"), "maps/a.png");
    EXPECT_EQ(ResolveReference("a.gltf", "./x//y/../b c.png"), "x/b c.png");
    EXPECT_EQ(ResolveReference("", "models/a.gltf"), "models/a.gltf");
}

TEST(ResolveReference, KeepsNamesThatOnlyLookLikeEscapes) {
    for (const char* name : {"..a", "a..", ".../a", "%2e%2e/a", "maps/a:b.png", "12:30.png", "shot 1:2.png", ""}) {
        EXPECT_EQ(ResolveReference("", name), name);
    }
}

TEST(ResolveReference, RefusesEachWayOutOfTheRoot) {
    for (const char* reference : {"../../a", "..\\..\\a", "x/../../../a", "../../models/a", "../..", "/a", "\\a",
                                  "//x/a", "\\\\x\\a", "C:/a", "c:\\a", "C:a", "file:///a", "FILE:a", "x+y.z-1://a"}) {
        const ContentLoadException failure = CatchLoadFailure([&] { ResolveReference("models/m.gltf", reference); });
        EXPECT_EQ(failure.GetCode(), "outside-root") << reference;
        EXPECT_EQ(failure.GetFile(), "models/m.gltf");
        EXPECT_NE(failure.GetCause().find(reference), std::string::npos);
    }
    EXPECT_THROW(ResolveReference("../m.gltf", "a"), ContentLoadException);
}

TEST(MemorySource, GivesBackTheLatestContentsWithinTheLimit) {
    MemorySource source;
    source.Add("a", "old");
    source.Add("a", "newer");
    EXPECT_TRUE(source.Exists("a"));
    EXPECT_FALSE(source.Exists("b"));
    EXPECT_EQ(ReadText(source, "a"), "newer");
    EXPECT_EQ(GetReadFailure(source, "b"), "file-not-found");
    EXPECT_EQ(GetReadFailure(source, "a", {.MaxFileBytes = 4}), "limit-exceeded");
}

/// A content root, and beside it a folder whose name starts with the root's.
struct FolderSourceTest : testing::Test {
    test::TemporaryFolder Folder;
    fs::path Inside = Folder.Write("root/sub/in.txt", "inside");
    fs::path Outside = Folder.Write("root2/out.txt", "outside");
    fs::path Root = Folder.GetPath() / "root";
    FolderSource Source{Root.string()};
};

TEST_F(FolderSourceTest, ReadsAndMapsFilesOfAnySize) {
    std::string large(5'000'003, 'x');
    for (std::size_t at = 0; at < large.size(); at += 1001) large[at] = static_cast<char>(at);
    Folder.Write("root/large", large);
    Folder.Write("root/empty", "");
    for (const bool map : {false, true}) {
        const FolderSource source(Root.string() + "/", {.MapFiles = map});
        EXPECT_EQ(ReadText(source, "sub/in.txt"), "inside");
        EXPECT_EQ(ReadText(source, "empty"), "");
        EXPECT_TRUE(ReadText(source, "large") == large);
    }
}

TEST_F(FolderSourceTest, WhatWasReadSurvivesTheFilesChange) {
    const Bytes bytes = Source.Read("sub/in.txt", {});
    Folder.Write("root/sub/in.txt", "");
    EXPECT_EQ(bytes[5], std::byte{'e'});
}

TEST_F(FolderSourceTest, NamesAMissingFile) {
    EXPECT_EQ(CatchLoadFailure([&] { Source.Read("sub/gone", {}); }).GetFile(), (Root / "sub/gone").string());
    fs::create_symlink("nowhere", Root / "dangling");
    for (const std::string_view name : {"gone"sv, "gone/a"sv, "sub/in.txt/a"sv, "dangling"sv, "sub/in.txt\0.png"sv}) {
        EXPECT_FALSE(Source.Exists(name));
        EXPECT_EQ(GetReadFailure(Source, name), "file-not-found") << name;
    }
    EXPECT_EQ(GetReadFailure(FolderSource((Root / "gone").string()), "a"), "file-not-found");
}

TEST_F(FolderSourceTest, RefusesWhatIsNotARegularFile) {
    ASSERT_EQ(mkfifo((Root / "pipe").c_str(), 0600), 0);
    fs::create_symlink("loop", Root / "loop");
    for (const char* name : {"sub", "", "pipe", "loop"}) {
        EXPECT_FALSE(Source.Exists(name));
        EXPECT_EQ(GetReadFailure(Source, name), "file-unreadable") << name;
    }
}

TEST_F(FolderSourceTest, RefusesAFileOverTheLimit) {
    EXPECT_EQ(Source.Read("sub/in.txt", {.MaxFileBytes = 6}).size(), 6U);
    EXPECT_EQ(GetReadFailure(Source, "sub/in.txt", {.MaxFileBytes = 5}), "limit-exceeded");
}

TEST_F(FolderSourceTest, RefusesNamesThatLeaveTheRoot) {
    for (const std::string& name : std::array<std::string, 3>{"../root2/out.txt", "sub/../../root2/out.txt", Outside}) {
        EXPECT_FALSE(Source.Exists(name));
        EXPECT_EQ(GetReadFailure(Source, name), "outside-root") << name;
    }
}

TEST_F(FolderSourceTest, RefusesLinksThatLeaveTheRoot) {
    fs::create_symlink(Outside, Root / "absolute");
    fs::create_symlink("../root2/out.txt", Root / "relative");
    fs::create_symlink("relative", Root / "chain");
    fs::create_symlink("../root2", Root / "folder");
    fs::create_symlink(".", Root / "self");
    for (const char* name : {"absolute", "relative", "chain", "folder/out.txt", "self/../root2/out.txt"}) {
        EXPECT_EQ(GetReadFailure(Source, name), "outside-root") << name;
        EXPECT_EQ(GetReadFailure(FolderSource(Root.string(), {.MapFiles = true}), name), "outside-root") << name;
    }
}

TEST_F(FolderSourceTest, FollowsLinksThatStayInside) {
    fs::create_symlink(Inside, Root / "absolute");
    fs::create_symlink("sub", Root / "folder");
    fs::create_symlink("root", Folder.GetPath() / "alias");
    const FolderSource source((Folder.GetPath() / "alias").string());
    for (const char* name : {"absolute", "folder/in.txt"}) {
        EXPECT_TRUE(source.Exists(name));
        EXPECT_EQ(ReadText(source, name), "inside");
    }
}

using Names = std::vector<std::string>;

Names ListInOrder(const FileSource& source, std::string_view folder) {
    Names names = source.List(folder);
    std::sort(names.begin(), names.end());
    return names;
}

MemorySource MakeSourceOf(const Names& names) {
    MemorySource source;
    for (const std::string& name : names) source.Add(name, "");
    return source;
}

TEST(MemorySource, ListsTheFilesAndFoldersOfOneFolder) {
    const MemorySource source = MakeSourceOf({"a.txt", "a/b", "a/c/d", "a/c/e", "ab/f"});
    EXPECT_EQ(ListInOrder(source, ""), (Names{"a", "a.txt", "ab"}));
    EXPECT_EQ(ListInOrder(source, "a"), (Names{"b", "c"}));
    EXPECT_EQ(ListInOrder(source, "a.txt"), Names{});
}

TEST_F(FolderSourceTest, ListsOnlyFoldersInsideTheRoot) {
    fs::create_symlink("../root2", Root / "out");
    fs::create_symlink("sub", Root / "in");
    EXPECT_EQ(ListInOrder(Source, ""), (Names{"in", "out", "sub"}));
    EXPECT_EQ(ListInOrder(Source, "in"), Names{"in.txt"});
    for (const std::string_view name : {"out"sv, ".."sv, "../root2"sv, "gone"sv, "sub/in.txt"sv, "sub\0x"sv}) {
        EXPECT_EQ(Source.List(name), Names{}) << name;
    }
    EXPECT_EQ(Source.List(Outside.parent_path().string()), Names{});
    EXPECT_EQ(FileFinder(Source).Find("SUB/In.TXT"), "sub/in.txt");
    EXPECT_EQ(FileFinder(Source).Find("OUT/OUT.TXT"), std::nullopt);
}

TEST(FileFinder, IgnoresCaseCompositionAndLatin1) {
    const std::pair<const char*, const char*> spellings[] = {{"Maps/hullPlate.PNG", "mAPS/HULLplate.png"},
                                                             {"türé/øÿ", "TÜRÉ/ØŸ"},
                                                             {"łódź-čaşő", "ŁÓDŹ-ČAŞŐ"},
                                                             {"ĐƯỜNG", "đường"},
                                                             {"tu\u0308r", "T\u00DCR"},
                                                             {"caf\u00E9", "caf\xE9"},
                                                             {"ήλιος", "ΉΛΙΟΣ"},
                                                             {"Ёлка/Ґанок", "ёЛКА/ґАНОК"},
                                                             {"狐🦊\xE5-a\xC3", "狐🦊\xE5-A\xC3"}};
    for (const auto& [stored, asked] : spellings) EXPECT_EQ(FileFinder(MakeSourceOf({stored})).Find(asked), stored);

    const std::pair<const char*, const char*> others[] = {
        {"tür", "tur"}, {"×", "÷"}, {"a[", "a{"}, {"ā", "Ă"}, {"\xC5", "\xE6"}, {"../a", "\xC0\xAE\xE0\x80\xAE/a"}};
    for (const auto& [stored, asked] : others) EXPECT_EQ(FileFinder(MakeSourceOf({stored})).Find(asked), std::nullopt);
}

TEST(FileFinder, PrefersTheExactSpellingAndNeverGuesses) {
    const MemorySource source = MakeSourceOf({"Maps/a", "maps/a", "maps/b", "maps/B", "hull", "Hull/c"});
    FileFinder finder(source);
    EXPECT_EQ(finder.Find("maps/B"), "maps/B");
    EXPECT_EQ(finder.Find("Maps/A"), "Maps/a");
    EXPECT_EQ(finder.Find("MAPS/a"), std::nullopt);
    EXPECT_EQ(finder.Find("maps"), std::nullopt);
    EXPECT_EQ(finder.Find(""), std::nullopt);
    // A file and a folder are no rivals.
    EXPECT_EQ(finder.Find("Hull"), "hull");
    EXPECT_EQ(finder.Find("hull/C"), "Hull/c");
}

TEST(FileFinder, ListsEachFolderOnceAndOnlyForANameThatIsNotExact) {
    struct Counting final : FileSource {
        bool Exists(std::string_view name) const override {
            ++Questions;
            return Files.Exists(name);
        }
        Bytes Read(std::string_view name, const Limits& limits) const override { return Files.Read(name, limits); }
        Names List(std::string_view folder) const override {
            ++Listings;
            return Files.List(folder);
        }

        MemorySource Files;
        mutable int Questions = 0;
        mutable int Listings = 0;
    } source;
    constexpr int count = 1000;
    for (int i = 0; i < count; ++i) source.Files.Add("maps/tile" + std::to_string(i), "");
    FileFinder finder(source);
    EXPECT_TRUE(finder.Find("maps/tile0"));
    EXPECT_EQ(source.Listings, 0);
    for (int i = 0; i < count; ++i) EXPECT_TRUE(finder.Find("Maps/Tile" + std::to_string(i)));
    EXPECT_FALSE(finder.Find("Maps/gone"));
    EXPECT_EQ(source.Listings, 2);
    EXPECT_LT(source.Questions, 4 * count);
}

struct WriteFileTest : testing::Test {
    /// The message of the failure, or nothing.
    static std::string Write(const fs::path& path, std::string_view text) try {
        WriteFileAtomically(path.string(), std::as_bytes(std::span(text)));
        return "";
    } catch (const Exception& failure) {
        return failure.what();
    }

    std::ptrdiff_t CountFiles() const { return std::distance(fs::directory_iterator(Folder.GetPath()), {}); }

    test::TemporaryFolder Folder;
    fs::path Target = Folder.GetPath() / "out.png";
};

TEST_F(WriteFileTest, ReplacesAFileAndKeepsItsPermissions) {
    EXPECT_EQ(Write(Target, "the first"), "");
    const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(Target, permissions);
    EXPECT_EQ(Write(Target, "second"), "");
    EXPECT_EQ(ReadWholeFile(Target), "second");
    EXPECT_EQ(fs::status(Target).permissions(), permissions);
    EXPECT_EQ(CountFiles(), 1);
}

TEST_F(WriteFileTest, AcceptsTheLongestName) {
    const fs::path path = Folder.GetPath() / std::string(255, 'n');
    EXPECT_EQ(Write(path, "text"), "");
    EXPECT_EQ(ReadWholeFile(path), "text");
}

TEST_F(WriteFileTest, NamesTheFileAndTheCause) {
    EXPECT_EQ(Write(Target / "a", "x"), (Target / "a").string() + ": cannot write the file: its folder does not exist");
    fs::create_directory(Target);
    EXPECT_EQ(Write(Target, "x"), Target.string() + ": cannot write the file: Is a directory");
    EXPECT_EQ(CountFiles(), 1);
}

TEST_F(WriteFileTest, AFailureHalfWayLeavesOnlyTheOldFile) {
    Write(Target, "old");
    rlimit original{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &original), 0);
    const rlimit small{4, original.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    const std::string failure = Write(Target, "more than four bytes");
    setrlimit(RLIMIT_FSIZE, &original);
    std::signal(SIGXFSZ, handler);

    EXPECT_EQ(failure, Target.string() + ": cannot write the file: File too large");
    EXPECT_EQ(ReadWholeFile(Target), "old");
    EXPECT_EQ(CountFiles(), 1);
}

TEST_F(WriteFileTest, SeveralFilesAreReplacedTogetherOrNotAtAll) {
    Write(Target, "old");
    const auto bytes = std::as_bytes(std::span(std::string_view("new")));
    // Only its rename finds that the last name is too long.
    const std::vector<OutputFile> files{{Target.string(), bytes},
                                        {(Folder.GetPath() / "added").string(), bytes},
                                        {(Folder.GetPath() / std::string(300, 'n')).string(), bytes}};
    EXPECT_THROW(WriteFilesAtomically(files), Exception);
    EXPECT_EQ(ReadWholeFile(Target), "old");
    EXPECT_EQ(CountFiles(), 1);

    WriteFilesAtomically(std::span(files).first(2));
    EXPECT_EQ(ReadWholeFile(Target), "new");
    EXPECT_EQ(CountFiles(), 2);
}

TEST_F(WriteFileTest, WritesThroughALinkWhetherOrNotItsTargetExists) {
    const fs::path link = Folder.GetPath() / "link";
    fs::create_symlink("out.png", link);
    for (const char* text : {"created", "replaced"}) {
        EXPECT_EQ(Write(link, text), "");
        EXPECT_TRUE(fs::is_symlink(link));
        EXPECT_EQ(ReadWholeFile(Target), text);
    }
}

TEST_F(WriteFileTest, RefusesALoopOfLinks) {
    fs::create_symlink("out.png", Target);
    EXPECT_NE(Write(Target, "x"), "");
    EXPECT_TRUE(fs::is_symlink(Target));
}

TEST_F(WriteFileTest, WritesIntoAPipe) {
    ASSERT_EQ(mkfifo(Target.c_str(), 0600), 0);
    const int reader = open(Target.c_str(), O_RDONLY | O_NONBLOCK);
    EXPECT_EQ(Write(Target, "piped"), "");
    std::array<char, 16> received{};
    EXPECT_EQ(read(reader, received.data(), received.size()), 5);
    close(reader);
    EXPECT_STREQ(received.data(), "piped");
    EXPECT_TRUE(fs::is_fifo(Target));
}

TEST_F(WriteFileTest, ContinuesTheStreamOfAnOpenDescriptor) {
    Write(Target, "one ");
    const int stream = open(Target.c_str(), O_WRONLY | O_APPEND);
    EXPECT_EQ(Write("/dev/fd/" + std::to_string(stream), "two"), "");
    close(stream);
    EXPECT_EQ(ReadWholeFile(Target), "one two");
}

}  // namespace
}  // namespace maquette
