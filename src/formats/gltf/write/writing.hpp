#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "formats/gltf/write/binary_chunk.hpp"
#include "formats/image_export.hpp"
#include "formats/json_output.hpp"
#include "formats/load_context.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::gltf::write {

struct EmbeddedImage {
    int Index = None;  ///< In the file's images, or None if it could not be read.
    bool IsWebp = false;
};

/// What each stage of the writer works with: the model, and what the stages share of the file.
class Writing {
public:
    /// Borrows both. The model must be valid.
    Writing(LoadContext& context, const ModelData& model);

    LoadContext& Context;
    const ModelData& Model;
    BinaryChunk Binary;

    /// Whether any clip has such a channel.
    bool IsAnimated(ChannelKind kind, int target, PbrMap map = PbrMap::BaseColor) const {
        return animated_.contains({kind, target, map});
    }
    /// Whether any clip translates, rotates or scales it.
    bool IsMoved(int bone) const;
    /// Whether any bone is hidden, at rest or by a clip.
    bool UsesVisibility() const { return usesVisibility_; }

    /// Declares an extension, and returns its name.
    std::string_view Use(std::string_view extension);
    /// Declares one without which the file cannot be read.
    std::string_view Require(std::string_view extension);

    /// Adds one of the model's images, the first time that it is asked for.
    EmbeddedImage Embed(int image);

    /// Adds the images and the lists of extensions, and returns the whole file.
    Bytes Pack(JsonOutput document) const;

private:
    std::set<std::tuple<ChannelKind, int, PbrMap>> animated_;
    bool usesVisibility_ = false;
    std::set<std::string, std::less<>> used_;
    std::set<std::string, std::less<>> required_;
    ImageExporter exporter_;
    std::map<int, EmbeddedImage> embedded_;
    JsonOutput images_ = JsonOutput::Array();
};

/// An object with one member.
inline JsonOutput ObjectWith(std::string_view name, const JsonOutput& value) {
    return JsonOutput::Object().Set(name, value);
}

/// An object with the name, unless that is empty.
inline JsonOutput ObjectNamed(std::string_view name) { return JsonOutput::Object().SetUnlessEmpty("name", name); }

/// Divides a colour that exceeds 1 by its largest component, which goes into its strength.
void MoveExcessToStrength(Vector3& color, float& strength);

}  // namespace maquette::formats::gltf::write
