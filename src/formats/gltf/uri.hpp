#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/file_finder.hpp"
#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

/// What a URI holds or names.
struct Resource {
    Bytes Data;
    std::string File;       ///< What messages call the file. Empty for a data URI.
    std::string MediaType;  ///< What a data URI says that it holds, in lower case.
    std::string Name;       ///< The file's name in the source.
};

bool IsDataUri(const Uri& uri);

/// Opens the URIs of one model. A file that is named twice is read once.
class UriReader {
public:
    explicit UriReader(LoadContext& context) : context_(&context), finder_(context.GetSource()) {}

    /// Throws ContentLoadException about the model, with the FileSource's code or "data-uri-invalid".
    Resource Read(const Uri& uri, const Place& place);

private:
    Resource ReadData(const Uri& uri, const Place& place);
    Resource ReadFile(const std::string& uri, const Place& place);
    std::string FindFile(const std::string& uri, const Place& place);

    LoadContext* context_;
    FileFinder finder_;
    std::map<std::string, Bytes> files_;
};

}  // namespace maquette::formats::gltf
