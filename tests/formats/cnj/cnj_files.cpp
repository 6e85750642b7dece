#include "formats/cnj/cnj_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "formats/cnj/vertex_layouts.hpp"
#include "maquette/animation/posed_geometry.hpp"

namespace maquette::test {

Bytes PackTriangle(std::uint32_t stride, std::uint8_t joint, float weight) {
    const formats::cnj::VertexLayout& layout = *formats::cnj::FindVertexLayout(stride);
    std::vector<std::byte> bytes(std::size_t{stride} * 3);
    std::byte* vertex = bytes.data();
    for (const Vector3& corner : {Vector3(0, 0, 0), Vector3(1, 0, 0), Vector3(0, 1, 0)}) {
        const Bytes values[] = {PackChunk(corner),
                                PackChunk(Vector3(0, 0, 1)),
                                PackChunk(Vector4(1, 0, 0, -1)),
                                PackChunk(Vector2(0.25F, 0.5F)),
                                PackChunk(Vector4(weight, 0, 0, 0)),
                                PackChunk(std::uint32_t{joint}),
                                PackChunk(Vector2(2, 3)),
                                PackChunk(0xFF0000FFU)};
        for (std::size_t element = 0; element < layout.Offsets.size(); ++element) {
            if (layout.Offsets[element] >= 0)
                std::memcpy(vertex + layout.Offsets[element], values[element].data(), values[element].size());
        }
        vertex += stride;
    }
    return bytes;
}

Bytes PackSkeleton() {
    const auto up = [](float y) { return Matrix::CreateTranslation(0, y, 0); };
    return PackChunk(2, -1, 0, up(1), up(2), up(-1), up(-3));
}

Bytes PackBinaryClip() { return PackChunk(2.0, 1, 1, 2, TransformKey{0, {0, 2, 0}}, TransformKey{2, {4, 2, 0}}); }

Vector3 FindShift(const ModelData& model, int clip, float seconds) {
    const AnimationSet animations(model);
    Pose pose = animations.GetSkeleton().GetRestPose();
    if (clip != -1) animations.GetClips()[static_cast<std::size_t>(clip)].Sample(seconds, pose);
    std::vector<AffineMatrix> absolute(model.Bones.size());
    animations.GetSkeleton().Compose(pose, absolute);
    const Vector3 centroid =
        MeasureGeometry(model, animations, absolute, pose.GetMorphWeights()).Centroid.value_or(Vector3(99));
    return centroid - Vector3(1, 1, 0) / 3;
}

testing::AssertionResult IsAt(const Vector3& point, const Vector3& expected) {
    if (Vector3::Distance(point, expected) < 1e-4F) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("it is at {}, {}, {}", point.X, point.Y, point.Z);
}

CnjFiles::CnjFiles() {
    Add("i.bin", ToBytes(std::vector<std::uint16_t>{0, 1, 2}));
    for (const formats::cnj::VertexLayout& layout : formats::cnj::VertexLayouts)
        Add(fmt::format("v{}.bin", layout.Stride), PackTriangle(layout.Stride));
    Add("skeleton.bin", PackSkeleton());
    Add("clip.bin", PackBinaryClip());
    Add("t.png", "not decoded");
}

void CnjFiles::AddJson(const std::string& name, std::string json) {
    std::replace(json.begin(), json.end(), '\'', '"');
    Add(name, json);
}

std::string CnjFiles::Entry(std::string_view members, int stride) {
    return fmt::format("{{'vertices':'v{0}.bin','indices':'i.bin','vertexStride':{0}{1}{2}}}", stride,
                       members.empty() ? "" : ",", members);
}

ModelData CnjFiles::Load(std::string_view entries, std::string_view members, const LoadOptions& options) {
    AddJson("m.cnj", fmt::format("{{'cnjVersion':2,'type':'Model','meshes':[{}]{}{}}}", entries,
                                 members.empty() ? "" : ",", members));
    return LoadModelData(*this, "m.cnj", options);
}

std::string CnjFiles::Refuse(std::string_view entries, std::string_view members) {
    const ContentLoadException failure = CatchLoadFailure([&] { Load(entries, members); });
    return failure.GetCode() + " at " + failure.GetPlace();
}

std::vector<std::size_t> CnjFiles::FindLoadableCuts(const std::string& sidecar, std::string_view entries,
                                                    std::string_view members) {
    Load(entries, members);
    const Bytes whole = Read(sidecar, {});
    std::vector<std::size_t> loadable;
    for (std::size_t length = 0; length < whole.size(); ++length) {
        Add(sidecar, std::vector(whole.begin(), whole.begin() + length));
        if (Refuse(entries, members).starts_with("none")) loadable.push_back(length);
    }
    Add(sidecar, whole);
    return loadable;
}

}  // namespace maquette::test
