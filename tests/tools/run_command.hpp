#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::test {

struct CommandResult {
    int Status = 0;  ///< The exit status, or 128 plus the signal that ended the process.
    std::string Output;
    std::string Errors;
};

struct CommandOptions {
    std::filesystem::path Folder;          ///< To run in. Empty for the test's own.
    std::vector<std::string> Environment;  ///< "NAME=value" entries that override the test's own.
    std::filesystem::path OutputFile;      ///< Takes standard output, which is then not captured.
};

/// Of the built `maquette`.
const char* GetCommandPath();

/// Runs a program with no shell and nothing on standard input, and waits for it.
CommandResult RunProgram(const char* program, const std::vector<std::string>& arguments,
                         const CommandOptions& options = {});
/// The same for the built `maquette`.
CommandResult RunMaquette(const std::vector<std::string>& arguments, const CommandOptions& options = {});

/// Whether the command exited with `status`, printed no result, and gave one line of error that holds every fragment.
testing::AssertionResult FailsWith(const CommandResult& result, int status,
                                   std::initializer_list<std::string_view> fragments);

}  // namespace maquette::test
