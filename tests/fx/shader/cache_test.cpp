#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/cache_file.hpp"
#include "fx/compiled_effect.hpp"
#include "fx/shader/glslang_compiler.hpp"
#include "support/files.hpp"

namespace maquette::test {
namespace {

using Entries = std::map<std::string, std::string>;

/// The code of both stages.
std::vector<std::uint32_t> CompileColor(const std::string& color, const std::filesystem::path& cache) {
    MemorySource source;
    source.Add("a.fx",
               "float4 P() : COLOR { return " + color + "; } technique { pass { PixelShader = compile ps_3_0 P(); } }");
    fx::Program program = fx::CompileEffect(source, "a.fx", {.CacheFolder = cache.string()}).Programs[0];
    program.VertexCode.insert(program.VertexCode.end(), program.FragmentCode.begin(), program.FragmentCode.end());
    return program.VertexCode;
}

class ShaderCache : public testing::Test {
protected:
    Entries ReadEntries() const {
        Entries files;
        for (const auto& entry : std::filesystem::directory_iterator(Folder)) {
            if (entry.path().extension() == ".shader") files[entry.path().filename()] = ReadWholeFile(entry);
        }
        return files;
    }

    bool CompilesAlike() const { return CompileColor("1", Folder) == Good; }

    /// For a child process. A write past 100 bytes raises SIGXFSZ, and fails if that is ignored.
    [[noreturn]] void CompileWithLittleRoom(void (*onSignal)(int)) const {
        const rlimit size{100, 100};
        const rlimit core{0, 0};
        const bool isSet = setrlimit(RLIMIT_FSIZE, &size) == 0 && setrlimit(RLIMIT_CORE, &core) == 0 &&
                           std::signal(SIGXFSZ, onSignal) != SIG_ERR;
        std::_Exit(isSet && CompilesAlike() ? 0 : 1);
    }

    void RemoveEntries() const {
        for (const auto& entry : Whole) std::filesystem::remove(Folder / entry.first);
    }

    TemporaryFolder Cache;
    std::filesystem::path Folder = Cache.GetPath();
    std::vector<std::uint32_t> Good = CompileColor("1", Folder);
    Entries Whole = ReadEntries();
};

TEST_F(ShaderCache, KeepsEachShaderByItsContent) {
    ASSERT_EQ(Whole.size(), 2U);

    // What is compiled is written again, which would change these times.
    const auto past = std::filesystem::file_time_type::clock::now() - std::chrono::hours(48);
    for (const auto& entry : Whole) std::filesystem::last_write_time(Folder / entry.first, past);
    EXPECT_EQ(CompileColor("/* the same */ 1", Folder), Good);
    for (const auto& entry : Whole) {
        EXPECT_LT(std::filesystem::last_write_time(Folder / entry.first), past + std::chrono::hours(1));
    }

    EXPECT_NE(CompileColor("2", Folder), Good);
    EXPECT_EQ(ReadEntries().size(), 3U);
}

TEST_F(ShaderCache, ReplacesADamagedEntry) {
    for (const auto& [name, contents] : Whole) {
        const std::string& other = (name == Whole.begin()->first ? *Whole.rbegin() : *Whole.begin()).second;
        std::vector<std::string> damages = {other, contents + "more", std::string(contents.size(), '\0')};
        for (const std::size_t offset :
             {std::size_t{0}, contents.size() / 2, contents.size() - 100, contents.size() - 1}) {
            damages.push_back(contents.substr(0, offset));
            damages.emplace_back(contents)[offset] ^= 1;
        }
        for (const std::string& damaged : damages) {
            Cache.Write(name, damaged);
            EXPECT_TRUE(CompilesAlike());
            EXPECT_EQ(ReadEntries(), Whole);
        }
    }
}

TEST_F(ShaderCache, DoesNotUseAnotherCompilersEntryUnderTheSameName) {
    for (const auto& [name, contents] : Whole) {
        ASSERT_TRUE(contents.starts_with(fx::shader::DescribeCompiler()));
        const std::string key = contents.substr(0, contents.find("\x03\x02\x23\x07"));  // SPIR-V starts so.
        detail::CacheFile(Folder.string(), key, ".shader").Write('G' + key.substr(1) + "not SPIR-V");
        ASSERT_NE(ReadEntries().at(name), contents);
    }
    EXPECT_TRUE(CompilesAlike());
    EXPECT_EQ(ReadEntries(), Whole);
}

TEST_F(ShaderCache, LeavesAloneWhatIsNotAFile) {
    const std::filesystem::path first = Folder / Whole.begin()->first;
    const std::filesystem::path second = Folder / Whole.rbegin()->first;
    RemoveEntries();
    std::filesystem::create_directory(first);
    ASSERT_EQ(mkfifo(second.c_str(), S_IRUSR | S_IWUSR), 0);
    EXPECT_TRUE(CompilesAlike());
    EXPECT_TRUE(std::filesystem::is_directory(first) && std::filesystem::is_fifo(second));

    RemoveEntries();
    const std::filesystem::path other = Cache.Write("other", "kept");
    std::filesystem::create_symlink(other, first);
    EXPECT_TRUE(CompilesAlike());
    EXPECT_EQ(ReadWholeFile(other), "kept");
}

TEST_F(ShaderCache, NeedsNoFolderThatItCanWrite) {
    EXPECT_EQ(CompileColor("1", Cache.Write("file", "not a folder") / "below"), Good);
    RemoveEntries();
    std::filesystem::permissions(Folder, std::filesystem::perms::none);
    EXPECT_TRUE(CompilesAlike());
    std::filesystem::permissions(Folder, std::filesystem::perms::owner_all);
}

using ShaderCacheDeathTest = ShaderCache;

TEST_F(ShaderCacheDeathTest, KeepsNothingOnAFullDisk) {
    RemoveEntries();
    EXPECT_EXIT(CompileWithLittleRoom(SIG_IGN), testing::ExitedWithCode(0), "");
    EXPECT_TRUE(std::filesystem::is_empty(Folder));
}

TEST_F(ShaderCacheDeathTest, RecoversFromAKillWhileWriting) {
    RemoveEntries();
    EXPECT_EXIT(CompileWithLittleRoom(SIG_DFL), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_TRUE(ReadEntries().empty());
    EXPECT_TRUE(CompilesAlike());
    EXPECT_EQ(ReadEntries(), Whole);
}

TEST_F(ShaderCacheDeathTest, IsSharedByTwoProcesses) {
    const auto race = [this] {
        bool isAlike = true;
        for (int round = 0; round < 8; ++round) {
            RemoveEntries();
            isAlike = isAlike && CompilesAlike() && CompilesAlike();
        }
        return isAlike;
    };
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) std::_Exit(race() ? 0 : 1);
    EXPECT_TRUE(race());
    int status = -1;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
    for (const auto& [name, contents] : ReadEntries()) EXPECT_EQ(contents, Whole.at(name));
}

}  // namespace
}  // namespace maquette::test
