#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/limits.hpp"
#include "maquette/core/report.hpp"

namespace maquette {

struct SaveOptions {
    /// Refuses a model whose report would hold a warning, because the format cannot keep all of it.
    bool Strict = false;
    /// For .cnb: compresses with Zstandard. The file is smaller, and is no longer used in place.
    bool Compress = false;
    /// A .cnb or a .cnj stores its report, and a strict load refuses the warnings in it. This stores them as notes.
    bool AcceptWarnings = false;
    /// For the images that must be decoded to be written in another form, and for the size of a .cnb.
    maquette::Limits Limits;
};

struct EncodedFile {
    std::string Name;  ///< From the content root.
    Bytes Contents;
};

struct EncodedModel {
    /// One file, except for .cnj. A file comes after all that it refers to.
    std::vector<EncodedFile> Files;
    /// What the format could not hold, or holds only approximately.
    maquette::Report Report;
    /// How many of the last files are models. A .cnj has one for each skin and one for the rest; when there are
    /// several, each has a suffix and none has the name that was asked for.
    std::size_t ModelCount = 1;
};

/// Encodes a model as the file `name`, from the content root, whose extension chooses .glb, .cnb or .cnj in any case.
/// The same input gives the same bytes. Needs no GPU, and is safe on any thread. Throws ArgumentException for another
/// extension, and ContentLoadException for data that is not valid or that the format cannot hold at all.
EncodedModel EncodeModelData(const ModelData& model, std::string_view name, const SaveOptions& options = {});

/// Encodes a model and writes its files below the folder `root`. All are written beside their targets before any is
/// renamed, so a failure leaves the old files whole. Throws as EncodeModelData does, or Exception naming the file that
/// could not be written.
Report SaveModelData(const ModelData& model, const std::string& root, std::string_view name,
                     const SaveOptions& options = {});

}  // namespace maquette
