#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "formats/cnj/write/export.hpp"
#include "formats/cnj/write/packed_geometry.hpp"
#include "formats/cnj/write/texture_files.hpp"

namespace maquette::formats::cnj {

/// A material as a mesh entry states it.
struct MaterialKeys {
    std::vector<std::pair<std::string, JsonOutput>> Keys;
    VertexNeeds Needs;
    bool HasNormalMap = false;
};

/// Turns materials into keys, with the textures and effect documents that those name, and reports what they lose.
class MaterialWriter {
public:
    explicit MaterialWriter(Export& output) : output_(&output), textures_(output) {}

    /// The first document to use a material lends its `stem` to the files. The result lasts as long as the writer.
    const MaterialKeys& Write(int material, bool isSkinned, bool hasNormals, const std::string& stem);

private:
    Export* output_;
    TextureFiles textures_;
    std::map<std::tuple<int, bool, bool>, MaterialKeys> written_;
};

}  // namespace maquette::formats::cnj
