#pragma once

#include <draco/mesh/mesh.h>

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

/// The compressed mesh in one buffer view.
struct DracoStream {
    formats::Place Place;  ///< Of the first primitive that uses it.
    Bytes Encoded;
};

/// A mesh for each stream, decoded in parallel. The library has no limits of its own, so what a stream claims is
/// charged to `context` before the library acts on it.
std::vector<std::unique_ptr<draco::Mesh>> DecodeDracoStreams(LoadContext& context,
                                                             std::span<const DracoStream> streams);

[[noreturn]] void FailDamagedDraco(const LoadContext& context, const Place& place, std::string_view cause);

}  // namespace maquette::formats::gltf
