#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/file_finder.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::cnj {

enum class PathOrigin : std::uint8_t { ContentRoot, Document };

/// Opens the files that a document names. One that is named twice is read once.
class Sidecars {
public:
    /// Borrows `context`.
    Sidecars(LoadContext& context, PathOrigin origin);

    /// Refuses a file that is missing, outside the root or empty.
    Bytes Read(std::string_view path, const Place& place);

    /// The file that paths have been relative to, or empty for the content root.
    const std::string& GetOrigin() const { return origin_; }

private:
    std::string Find(std::string_view path, const Place& place);

    LoadContext* context_;
    FileFinder finder_;
    std::string origin_;
    std::map<std::string, Bytes> files_;
};

/// Returns `read()`. A failure names `path` before its place.
template <class Read>
auto ReadWithin(std::string_view path, const Read& read) {
    try {
        return read();
    } catch (const ContentLoadException& failure) {
        const std::string& place = failure.GetPlace();
        throw ContentLoadException(failure.GetCode(), failure.GetFile(),
                                   Quote(path) + (place.empty() ? "" : ", ") + place, failure.GetCause());
    }
}

}  // namespace maquette::formats::cnj
