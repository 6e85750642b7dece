#pragma once

#include <string>
#include <vector>

#include "formats/cnj/write/clip_documents.hpp"
#include "formats/cnj/write/export.hpp"
#include "formats/cnj/write/joint_palette.hpp"
#include "formats/cnj/write/material_keys.hpp"

namespace maquette::formats::cnj {

/// The meshes of one model document.
struct MeshGroup {
    int Skin = -1;
    std::vector<int> Meshes;
    std::string Stem;  ///< What the names of its files start with.
};

/// Writes the meshes' sidecars and returns the document's `meshes`. Each GPU instance adds a bone to `bones`.
/// `palette` is null for the group without a skin.
JsonOutput WriteMeshEntries(Export& output, const MeshGroup& group, const JointPalette* palette,
                            MaterialWriter& materials, const ClipWriter& clips, JsonLines& bones);

}  // namespace maquette::formats::cnj
