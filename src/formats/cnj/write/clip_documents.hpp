#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "formats/cnj/write/export.hpp"
#include "formats/cnj/write/joint_palette.hpp"

namespace maquette::formats::cnj {

/// Writes a model's clips for each of its documents.
class ClipWriter {
public:
    explicit ClipWriter(Export& output);

    /// Writes a clip document for every clip but those of morph weights alone, and returns the `animations` that name
    /// them. With a palette the tracks are those of its joints, and with null those of all bones.
    JsonOutput WriteDocuments(const std::string& stem, const JointPalette* palette);

    /// A mesh's one `morphWeightTrack`, from the first clip that animates its weights. Null if none does.
    JsonOutput GetWeightTrack(int mesh) const;

    /// Once every document is written: warns of the channels that none holds, or holds only approximately.
    void ReportLosses() const;

private:
    Export* output_;
    std::vector<std::string> names_;  // CNA finds a clip by its name, so each has one of its own.
    std::map<int, const ChannelData*> weightTracks_;
    std::vector<bool> hasTracks_;  // For each bone.
};

}  // namespace maquette::formats::cnj
