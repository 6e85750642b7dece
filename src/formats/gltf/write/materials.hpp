#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "asset/stock_to_pbr.hpp"
#include "formats/gltf/write/textures.hpp"
#include "formats/gltf/write/writing.hpp"

namespace maquette::formats::gltf::write {

/// The n of the TEXCOORD_n that holds each of a part's two UV sets.
using UvPlaces = std::array<int, 2>;

/// The file's materials: the model's, in order, and then copies that read other UV sets.
class MaterialWriter {
public:
    explicit MaterialWriter(Writing& writing);

    /// Whether a map of the material, as it is written, reads this UV set.
    bool ReadsUvSet(int material, int set) const;
    /// The file's material that is the model's with its UV sets in these places.
    int Use(int material, const UvPlaces& places);
    /// What a material's channel animates, in each copy. Empty if it has no effect. Call it after the last Use.
    std::vector<std::string> ListPointers(const ChannelData& channel) const;

    void AddTo(JsonOutput& document);

private:
    MaterialData Prepare(int index, const StockSetting& setting) const;
    void RemoveUnusedMaps(MaterialData& material) const;
    void RepairFactors(int index, PbrMaterial& pbr) const;
    bool HasEffect(int index, ChannelKind kind, PbrMap map) const;
    JsonOutput Describe(int index, const UvPlaces& places);

    Writing* writing_;
    TextureTable textures_;
    std::vector<MaterialData> materials_;            ///< The model's, as glTF can hold them.
    std::vector<std::pair<int, UvPlaces>> written_;  ///< In the file's order.
    std::multimap<int, int> copies_;                 ///< From the model's index to each of the file's.
};

}  // namespace maquette::formats::gltf::write
