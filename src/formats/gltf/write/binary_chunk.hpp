#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/json_output.hpp"
#include "formats/load_context.hpp"
#include "maquette/asset/geometry_data.hpp"

namespace maquette::formats::gltf::write {

/// A GLB's one buffer, with its views and accessors. Each Add returns an index, and refuses what would take the file
/// past 4 GiB. The bytes are not joined until Pack.
class BinaryChunk {
public:
    explicit BinaryChunk(const LoadContext& context) : context_(&context) {}

    int AddImageView(Bytes file);
    /// The first `count` values, in their own format, which glTF must have.
    int AddAttribute(const VertexAttribute& attribute, std::uint32_t count, bool withBounds = false);
    /// Positions that are all zero, which take no room.
    int AddZeroPositions(std::uint32_t count);
    int AddIndices(const IndexData& indices);
    /// `width` floats an element: 1 to 4, or 16.
    int AddFloats(const SharedArray<float>& floats, int width);
    int AddTimes(const SharedArray<float>& times);
    /// Unsigned bytes: 1 for each value but 0.
    int AddFlags(std::span<const float> values);

    /// Adds the buffer, views and accessors to the document, and returns the whole file.
    Bytes Pack(JsonOutput document) const;

private:
    int AddView(Bytes data, JsonOutput view);
    int AddAccessor(int view, Component component, int width, std::size_t count, JsonOutput accessor);
    void CheckSize(std::uint64_t size) const;

    const LoadContext* context_;
    std::vector<Bytes> pieces_;
    std::uint64_t size_ = 0;
    JsonOutput views_ = JsonOutput::Array();
    JsonOutput accessors_ = JsonOutput::Array();
};

}  // namespace maquette::formats::gltf::write
