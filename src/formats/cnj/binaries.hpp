#pragma once

#include <cstdint>

#include "formats/byte_reader.hpp"
#include "formats/cnj/description.hpp"

// The layouts of the skeleton and morph sidecars.
namespace maquette::formats::cnj {

/// The most joints, or morph targets, that the formats allow.
inline constexpr std::uint32_t MostJointsOrTargets = 100000;

/// Refuses bytes that are left over.
void RequireSidecarEnd(const ByteReader& reader);

/// The parents, the bind pose and its inverse.
SkeletonDescription ReadJoints(ByteReader& reader, std::uint32_t count);

SkeletonDescription ReadSkeletonSidecar(const LoadContext& context, const Bytes& file);

MorphTargets ReadMorphSidecar(LoadContext& context, const Bytes& file, std::uint32_t vertexCount);

}  // namespace maquette::formats::cnj
