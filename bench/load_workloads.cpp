#include "load_workloads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <numbers>
#include <random>
#include <span>
#include <string_view>
#include <vector>

#include "harness.hpp"
#include "maquette/core/file_output.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/math/vector2.hpp"

namespace maquette::bench {
namespace {

template <class T>
void AppendBytes(std::string& bytes, const std::vector<T>& values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

void AppendElement(std::string& list, std::string_view element) {
    if (!list.empty()) list += ',';
    list += element;
}

struct SurfacePoint {
    Vector3 Position;
    Vector3 Normal;
};

SurfacePoint GetSheetPoint(Vector2 uv, float seed) {
    const float phase = 9 * uv.X + 5 * uv.Y + seed;
    return {{uv.X, 0.1F * std::sin(phase), uv.Y},
            Vector3::Normalize({-0.9F * std::cos(phase), 1, -0.5F * std::cos(phase)})};
}

SurfacePoint GetRingPoint(Vector2 uv, float /*seed*/) {
    const Vector2 angles = uv * (2 * std::numbers::pi_v<float>);
    const Vector3 outward(std::cos(angles.X), std::sin(angles.X), 0);
    const Vector3 normal = outward * std::cos(angles.Y) + Vector3(0, 0, -std::sin(angles.Y));
    return {outward + normal * 0.45F, normal};
}

/// The grain makes it as hard to compress as a photograph.
std::vector<std::byte> MakePatches(int side) {
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): every run has the same input.
    Image image{side, side};
    image.Pixels.reserve(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    for (int i = 0; i < side * side; ++i) {
        const int strongest = (i % side * 9 / side + i / side * 6 / side) % 3;
        std::array<int, 3> channels{};
        for (int& channel : channels) channel = 30 + static_cast<int>(random() % 41);
        channels.at(static_cast<std::size_t>(strongest)) += 150;
        image.Pixels.emplace_back(channels[0], channels[1], channels[2], 255);
    }
    return EncodePng(image);
}

class GltfWriter {
public:
    /// Adds a mesh of `columns` by `rows` vertices, and a node that places it.
    template <class Index>
    void AddSurface(unsigned columns, unsigned rows, SurfacePoint (*getPoint)(Vector2 uv, float seed)) {
        const auto seed = static_cast<float>(meshCount_);
        std::vector<Vector3> positions;
        std::vector<Vector3> normals;
        std::vector<Vector2> uvs;
        std::vector<Index> indices;
        for (unsigned i = 0; i < columns * rows; ++i) {
            const unsigned column = i % columns;
            const unsigned row = i / columns;
            const Vector2 uv(static_cast<float>(column) / static_cast<float>(columns - 1),
                             static_cast<float>(row) / static_cast<float>(rows - 1));
            const SurfacePoint point = getPoint(uv, seed);
            positions.push_back(point.Position);
            normals.push_back(point.Normal);
            uvs.push_back(uv);
            if (column + 1 == columns || row + 1 == rows) continue;
            for (const unsigned corner : {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1}) {
                indices.push_back(static_cast<Index>(corner));
            }
        }

        const BoundingBox box = BoundingBox::CreateFromPoints(positions);
        const int first = accessorCount_;
        AddAccessor(positions, 5126, "VEC3",
                    fmt::format(R"(,"min":[{},{},{}],"max":[{},{},{}])", box.Min.X, box.Min.Y, box.Min.Z, box.Max.X,
                                box.Max.Y, box.Max.Z));
        AddAccessor(normals, 5126, "VEC3");
        AddAccessor(uvs, 5126, "VEC2");
        AddAccessor(indices, sizeof(Index) == 2 ? 5123 : 5125, "SCALAR");
        AppendElement(meshes_, fmt::format(R"({{"name":"Mesh{}","primitives":[{{"attributes":{{"POSITION":{},)"
                                           R"("NORMAL":{},"TEXCOORD_0":{}}},"indices":{},"material":0}}]}})",
                                           meshCount_, first, first + 1, first + 2, first + 3));
        AppendElement(nodes_, fmt::format(R"({{"name":"Node{0}","mesh":{0},"translation":[{1},{2},{3}],)"
                                          R"("rotation":[0,{4},0,{5}]}})",
                                          meshCount_, 100 * std::sin(seed), seed / 1000, 100 * std::cos(3 * seed),
                                          std::sin(seed), std::cos(seed)));
        AppendElement(roots_, std::to_string(meshCount_++));
    }

    /// Gives every mesh this PNG as its base colour. Call it once, after the last surface.
    void AddTexture(const std::vector<std::byte>& png) {
        AppendElement(views_,
                      fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", binary_.size(), png.size()));
        AppendBytes(binary_, png);
        binary_.resize((binary_.size() + 3) / 4 * 4);
        materials_ = fmt::format(R"("materials":[{{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":0}},)"
                                 R"("metallicFactor":0}}}}],"textures":[{{"source":0,"sampler":0}}],)"
                                 R"("samplers":[{{"magFilter":9729,"minFilter":9987}}],)"
                                 R"("images":[{{"bufferView":{},"mimeType":"image/png"}}])",
                                 accessorCount_);
    }

    const std::string& GetBinary() const { return binary_; }

    /// With an empty `uri`, for a GLB.
    std::string GetJson(std::string_view uri) const {
        return fmt::format(R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[{}]}}],"nodes":[{}],)"
                           R"({},"meshes":[{}],"accessors":[{}],"bufferViews":[{}],)"
                           R"("buffers":[{{"byteLength":{}{}}}]}})",
                           roots_, nodes_, materials_, meshes_, accessors_, views_, binary_.size(),
                           uri.empty() ? "" : fmt::format(R"(,"uri":"{}")", uri));
    }

private:
    template <class T>
    void AddAccessor(const std::vector<T>& values, int component, std::string_view type, std::string_view more = "") {
        AppendElement(views_, fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{},"target":{}}})",
                                          binary_.size(), values.size() * sizeof(T), type == "SCALAR" ? 34963 : 34962));
        AppendElement(accessors_, fmt::format(R"({{"bufferView":{},"componentType":{},"count":{},"type":"{}"{}}})",
                                              accessorCount_++, component, values.size(), type, more));
        AppendBytes(binary_, values);
    }

    std::string roots_, nodes_, meshes_, accessors_, views_, binary_;
    std::string materials_ = R"("materials":[{"name":"Plain"}])";
    int meshCount_ = 0;
    int accessorCount_ = 0;
};

std::string ToGlb(const GltfWriter& writer) {
    std::string json = writer.GetJson("");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto jsonSize = static_cast<std::uint32_t>(json.size());
    const auto binarySize = static_cast<std::uint32_t>(writer.GetBinary().size());
    std::string file = "glTF";
    AppendBytes<std::uint32_t>(file, {2, 28 + jsonSize + binarySize, jsonSize, 0x4E4F534A});
    file += json;
    AppendBytes<std::uint32_t>(file, {binarySize, 0x004E4942});
    return file + writer.GetBinary();
}

std::string ToDataUri(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string uri = "data:application/octet-stream;base64,";
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
        std::uint32_t bits = 0;
        for (std::size_t k = 0; k < 3; ++k)
            bits = bits << 8 | (k < count ? static_cast<unsigned char>(bytes[i + k]) : 0U);
        for (std::size_t k = 0; k < 4; ++k) uri += k <= count ? digits[bits >> (18 - 6 * k) & 63] : '=';
    }
    return uri;
}

}  // namespace

GltfFiles::GltfFiles(GltfWorkload workload, double scale)
    : folder_((std::filesystem::temp_directory_path() / "maquette-bench-XXXXXX").string()),
      name_(workload == GltfWorkload::Glb || workload == GltfWorkload::Textured ? "model.glb" : "model.gltf") {
    Require(mkdtemp(folder_.data()) != nullptr, "cannot make a temporary folder");
    const auto write = [&](std::string_view name, std::string_view contents) {
        WriteFileAtomically(fmt::format("{}/{}", folder_, name), std::as_bytes(std::span(contents)));
    };

    const auto side = [scale](double usual) { return static_cast<unsigned>(std::lround(usual * std::sqrt(scale))); };
    GltfWriter writer;
    if (workload == GltfWorkload::Json) {
        for (int i = 0; i < 20'000 * scale; ++i) writer.AddSurface<std::uint16_t>(5, 3, GetSheetPoint);
        write("model.bin", writer.GetBinary());
        write(name_, writer.GetJson("model.bin"));
    } else if (workload == GltfWorkload::Textured) {
        writer.AddSurface<std::uint32_t>(side(250) + 1, side(100) + 1, GetRingPoint);
        writer.AddTexture(MakePatches(static_cast<int>(side(1024))));
        write(name_, ToGlb(writer));
    } else {
        writer.AddSurface<std::uint32_t>(side(709), side(709), GetSheetPoint);
        write(name_, workload == GltfWorkload::Glb ? ToGlb(writer) : writer.GetJson(ToDataUri(writer.GetBinary())));
    }
}

GltfFiles::~GltfFiles() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

}  // namespace maquette::bench
