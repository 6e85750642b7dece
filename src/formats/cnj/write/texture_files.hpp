#pragma once

#include <map>
#include <string>
#include <utility>

#include "formats/cnj/write/export.hpp"
#include "formats/image_export.hpp"

namespace maquette::formats::cnj {

/// Writes each image that a material uses as a file, once.
class TextureFiles {
public:
    explicit TextureFiles(Export& output)
        : output_(&output), exporter_(output.Model, output.Context.GetLimits(), /*keepsWebp=*/false) {}

    /// The reference to a PNG or a JPEG, or for a cube map to the file as it was. The first document to use an image
    /// lends it its `stem`. Empty if the map has no image, or with a warning if that cannot be written.
    std::string Refer(const MapData& map, const std::string& stem, bool isCube = false);

private:
    std::string Write(int index, const std::string& stem, bool isCube);

    Export* output_;
    ImageExporter exporter_;
    std::map<std::pair<int, bool>, std::string> references_;
    int fileCount_ = 0;
};

}  // namespace maquette::formats::cnj
