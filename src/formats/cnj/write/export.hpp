#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/cnj/write/file_names.hpp"
#include "formats/json_output.hpp"
#include "formats/load_context.hpp"
#include "maquette/formats/save_model_data.hpp"

namespace maquette::formats::cnj {

/// What the documents of one model share while they are written.
struct Export {
    /// Borrows both. The context is named after the file that was asked for, and holds the limits and the report.
    Export(const ModelData& model, LoadContext& context);

    /// Adds a file beside the documents, under this name or one like it. Returns how a document refers to it.
    std::string AddFile(const std::string& stem, std::string_view ending, Bytes contents);

    const ModelData& Model;
    LoadContext& Context;
    std::string Folder;  ///< From the content root, with its last slash.
    std::string Stem;    ///< What every file's name starts with.
    UniqueNames Names;
    std::vector<EncodedFile> Files;
    /// Where the model's bones start in a document: at 1 if they need an identity root before them.
    int FirstBone = 0;
    std::vector<Matrix> Absolutes;  ///< Each bone's, at rest.
    std::vector<bool> IsMoved;      ///< For each bone, whether any clip moves it.
};

/// The element that valid data names.
template <class T>
const T& ElementAt(const std::vector<T>& elements, int index) {
    return elements[static_cast<std::size_t>(index)];
}

/// Whether a channel changes a bone's transform.
constexpr bool MovesBone(ChannelKind kind) { return kind <= ChannelKind::Scale; }

/// An array with a line for each item, so that people can read and edit it.
class JsonLines {
public:
    void Add(const JsonOutput& item);
    int GetCount() const { return count_; }
    JsonOutput ToArray() const { return JsonOutput::FromText("[" + text_ + (count_ == 0 ? "]" : "\n]")); }

private:
    std::string text_;
    int count_ = 0;
};

/// An object with the two keys that every document has.
JsonOutput StartDocument(int version, std::string_view type);
Bytes FinishDocument(const JsonOutput& document);

}  // namespace maquette::formats::cnj
