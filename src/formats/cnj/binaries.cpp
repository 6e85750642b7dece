#include "formats/cnj/binaries.hpp"

#include <string_view>
#include <utility>
#include <vector>

namespace maquette::formats::cnj {
namespace {

std::uint32_t ReadSidecarNumber(ByteReader& reader, std::uint32_t most, std::string_view what) {
    const auto number = reader.Read<std::int32_t>();
    if (number < 0 || std::cmp_greater(number, most)) {
        reader.Fail("sidecar-invalid", "{} should be from 0 to {}, but is {}", what, most, number);
    }
    return static_cast<std::uint32_t>(number);
}

void ReadTangentTrailer(ByteReader& reader, std::vector<MorphTargetData>& targets) {
    if (reader.ReadText(4) != "MTAN") reader.Fail("sidecar-invalid", "an unknown block follows the morph targets");
    if (const auto version = reader.Read<std::int32_t>(); version != 1) {
        reader.Fail("version-unsupported", "the tangents are of version {}, and Maquette reads 1", version);
    }
    if (const auto count = reader.Read<std::uint32_t>(); count != targets.size()) {
        reader.Fail("sidecar-invalid", "there are tangents for {} morph targets, not {}", count, targets.size());
    }
    for (MorphTargetData& target : targets) {
        if (ReadSidecarNumber(reader, 1, "the flag for tangents") == 0) continue;
        if (target.Positions.empty()) reader.Fail("sidecar-invalid", "a morph target has tangents but no vertices");
        target.Tangents = reader.ReadArray<Vector3>(target.Positions.size());
    }
}

}  // namespace

void RequireSidecarEnd(const ByteReader& reader) {
    if (reader.Remaining() != 0)
        reader.Fail("sidecar-invalid", "{} bytes are left over at the end", reader.Remaining());
}

SkeletonDescription ReadJoints(ByteReader& reader, std::uint32_t count) {
    return {reader.ReadArray<int>(count), reader.ReadArray<Matrix>(count), reader.ReadArray<Matrix>(count)};
}

SkeletonDescription ReadSkeletonSidecar(const LoadContext& context, const Bytes& file) {
    ByteReader reader(context, file);
    const std::uint32_t count = ReadSidecarNumber(reader, MostJointsOrTargets, "the number of joints");
    SkeletonDescription skeleton = ReadJoints(reader, count);
    if (reader.Remaining() != 0) skeleton.RootPrefixes = reader.ReadArray<Matrix>(count);
    RequireSidecarEnd(reader);
    return skeleton;
}

MorphTargets ReadMorphSidecar(LoadContext& context, const Bytes& file, std::uint32_t vertexCount) {
    ByteReader reader(context, file);
    const std::uint32_t targetCount = ReadSidecarNumber(reader, MostJointsOrTargets, "the number of morph targets");
    reader.CheckRoom(targetCount, 8);
    context.Spend(targetCount, sizeof(MorphTargetData), {});
    std::vector<MorphTargetData> targets(targetCount);
    for (MorphTargetData& target : targets) {
        const auto count = reader.Read<std::uint32_t>();
        if (count != 0 && count != vertexCount) {
            reader.Fail("sidecar-invalid", "a morph target has {} vertices, but its part has {}", count, vertexCount);
        }
        target.Positions = reader.ReadArray<Vector3>(count);
        if (ReadSidecarNumber(reader, 1, "the flag for normals") == 1)
            target.Normals = reader.ReadArray<Vector3>(count);
    }
    if (reader.Remaining() != 0) ReadTangentTrailer(reader, targets);
    RequireSidecarEnd(reader);
    return std::make_shared<const std::vector<MorphTargetData>>(std::move(targets));
}

}  // namespace maquette::formats::cnj
