#pragma once

#include <map>
#include <string>

#include "formats/gltf/write/writing.hpp"

namespace maquette::formats::gltf::write {

/// The file's textures and samplers, each written once.
class TextureTable {
public:
    explicit TextureTable(Writing& writing) : writing_(&writing) {}

    /// The texture for a map whose image could be embedded.
    int Add(const MapData& map);
    void AddTo(JsonOutput& document) const;

private:
    struct DistinctList {
        JsonOutput Items = JsonOutput::Array();
        std::map<std::string, int> Indices;

        int Add(const JsonOutput& item);
    };

    Writing* writing_;
    DistinctList samplers_;
    DistinctList textures_;
};

}  // namespace maquette::formats::gltf::write
