#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/file_finder.hpp"
#include "fx/preprocessor/preprocessor_context.hpp"
#include "fx/preprocessor/source_text.hpp"
#include "maquette/core/file_source.hpp"

namespace maquette::fx {

struct IncludedFile {
    std::string Name;         ///< In the FileSource.
    std::uint32_t Index = 0;  ///< In the SourceFiles.
    SourceText Contents;
    bool Once = false;  ///< Its `#pragma once` has been met.
};

/// Finds an effect's files, reads each once, and lists them in the context's SourceFiles. It borrows its arguments.
class IncludedFiles {
public:
    IncludedFiles(PreprocessorContext& context, const FileSource& source, std::span<const std::string> folders)
        : context_(&context), source_(&source), finder_(source), folders_(folders) {}

    IncludedFile& Read(const std::string& name);

    /// `spelling` is "name" or <name>. `includers` are the names of the open files, from the one that holds the
    /// #include to the effect's own.
    IncludedFile& Include(std::string_view spelling, std::span<const std::string_view> includers, const Location& at);

private:
    PreprocessorContext* context_;
    const FileSource* source_;
    FileFinder finder_;
    std::span<const std::string> folders_;
    std::map<std::string, IncludedFile> files_;
};

}  // namespace maquette::fx
