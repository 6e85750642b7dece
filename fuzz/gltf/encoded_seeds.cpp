#include "gltf/encoded_seeds.hpp"

#include <draco/compression/encode.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include <utility>

#include "formats/image/image_files.hpp"
#include "harness/packed_files.hpp"
#include "support/dds_file.hpp"

namespace maquette::fuzz {
namespace {

using namespace std::string_literals;
using test::GltfFile;
using test::ToText;

constexpr std::uint32_t GridSide = 4;
constexpr std::uint32_t GridVertices = GridSide * GridSide;

struct Grid {
    std::vector<float> Positions;
    std::vector<float> Normals;
    std::vector<float> Uvs;
    std::vector<float> Directions;  ///< Four numbers each, of unit length.
    std::vector<std::uint32_t> Indices;
};

Grid MakeGrid() {
    Grid grid;
    for (std::uint32_t vertex = 0; vertex < GridVertices; ++vertex) {
        const std::uint32_t column = vertex % GridSide;
        const std::uint32_t row = vertex / GridSide;
        const auto x = static_cast<float>(column);
        const auto y = static_cast<float>(row);
        grid.Positions.insert(grid.Positions.end(), {x, y, x * y / 8});
        grid.Normals.insert(grid.Normals.end(), {0, row % 2 == 0 ? 0.6F : -0.6F, 0.8F});
        grid.Uvs.insert(grid.Uvs.end(), {x / 4, y / 4});
        grid.Directions.insert(grid.Directions.end(), {0, 0.6F, column % 2 == 0 ? 0.8F : -0.8F, 0});
        if (column == 0 || row == 0) continue;
        const std::uint32_t below = vertex - GridSide;
        grid.Indices.insert(grid.Indices.end(), {vertex, vertex - 1, below, below, vertex - 1, below - 1});
    }
    return grid;
}

void AddMeshoptAccessor(GltfFile& file, const std::vector<unsigned char>& bytes, std::size_t count, std::size_t stride,
                        std::string_view coding, std::string_view type) {
    const std::size_t offset = file.GetBinary().size();
    file.AddView(ToText(bytes));
    const int view =
        file.Add("bufferViews",
                 fmt::format("{{'buffer':0,'byteLength':{0},'byteStride':{1},'extensions':{{'EXT_meshopt_compression':"
                             "{{'buffer':0,'byteOffset':{2},'byteLength':{3},'count':{4},'byteStride':{1},{5}}}}}}}",
                             count * stride, stride, offset, bytes.size(), count, coding));
    file.Add("accessors", fmt::format("{{'bufferView':{},'count':{},{}}}", view, count, type));
}

std::string MakeMeshoptSeed(bool isTriangles) {
    const Grid grid = MakeGrid();
    GltfFile file = GltfFile::Triangle();
    std::vector<std::uint32_t> filtered(grid.Positions.size());
    const auto add = [&](std::size_t stride, std::string_view filter, std::string_view type) {
        std::vector<unsigned char> bytes(meshopt_encodeVertexBufferBound(GridVertices, stride));
        bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), filtered.data(), GridVertices, stride));
        AddMeshoptAccessor(file, bytes, GridVertices, stride, fmt::format("'mode':'ATTRIBUTES','filter':'{}'", filter),
                           type);
    };
    meshopt_encodeFilterExp(filtered.data(), GridVertices, 12, 15, grid.Positions.data());
    add(12, "EXPONENTIAL", "'type':'VEC3','componentType':5126");
    meshopt_encodeFilterOct(filtered.data(), GridVertices, 4, 8, grid.Directions.data());
    add(4, "OCTAHEDRAL", "'type':'VEC3','componentType':5120,'normalized':true");
    meshopt_encodeFilterQuat(filtered.data(), GridVertices, 8, 12, grid.Directions.data());
    add(8, isTriangles ? "QUATERNION" : "NONE", "'type':'VEC4','componentType':5122,'normalized':true");

    std::vector<unsigned char> bytes(1024);
    const auto encode =
        isTriangles ? meshopt_encodeIndexBuffer<std::uint32_t> : meshopt_encodeIndexSequence<std::uint32_t>;
    bytes.resize(encode(bytes.data(), bytes.size(), grid.Indices.data(), grid.Indices.size()));
    AddMeshoptAccessor(file, bytes, grid.Indices.size(), 2, isTriangles ? "'mode':'TRIANGLES'" : "'mode':'INDICES'",
                       "'type':'SCALAR','componentType':5123");
    file.Set("meshes", {"{'primitives':[{'attributes':{'POSITION':2,'NORMAL':3,'COLOR_0':4},'indices':5}]}"});
    file.Add("extensionsRequired", "'EXT_meshopt_compression'");
    return PackGltf(file);
}

/// The speed chooses the library's coding of the triangles, and its predictors.
std::string MakeDracoSeed(int speed) {
    const Grid grid = MakeGrid();
    draco::Mesh mesh;
    mesh.set_num_points(GridVertices);
    for (std::size_t first = 0; first < grid.Indices.size(); first += 3) {
        const auto point = [&](std::size_t corner) { return draco::PointIndex(grid.Indices[first + corner]); };
        mesh.AddFace({point(0), point(1), point(2)});
    }
    const auto add = [&](draco::GeometryAttribute::Type type, draco::DataType data, const auto& values) {
        const auto components = static_cast<std::uint8_t>(values.size() / GridVertices);
        draco::GeometryAttribute layout;
        layout.Init(type, nullptr, components, data, false, std::int64_t{components} * draco::DataTypeLength(data), 0);
        const std::string bytes = ToText(values);
        mesh.attribute(mesh.AddAttribute(layout, true, GridVertices))->buffer()->Write(0, bytes.data(), bytes.size());
    };
    add(draco::GeometryAttribute::POSITION, draco::DT_FLOAT32, grid.Positions);
    add(draco::GeometryAttribute::NORMAL, draco::DT_FLOAT32, grid.Normals);
    add(draco::GeometryAttribute::TEX_COORD, draco::DT_FLOAT32, grid.Uvs);
    add(draco::GeometryAttribute::COLOR, draco::DT_UINT8, std::vector<std::uint8_t>(grid.Directions.size(), 200));
    draco::Encoder encoder;
    encoder.SetSpeedOptions(speed, speed);
    for (const auto type :
         {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::NORMAL, draco::GeometryAttribute::TEX_COORD})
        encoder.SetAttributeQuantization(type, 10);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(mesh, &buffer).ok()) throw Exception("Draco cannot encode the grid.");

    GltfFile file;
    file.AddView({buffer.data(), buffer.size()});
    for (const char* type : {"'VEC3','componentType':5126", "'VEC3','componentType':5126",
                             "'VEC2','componentType':5126", "'VEC4','componentType':5121,'normalized':true"}) {
        file.Add("accessors", fmt::format("{{'count':{},'type':{}}}", GridVertices, type));
    }
    file.Add(
        "meshes",
        fmt::format("{{'primitives':[{{{0},'extensions':{{'KHR_draco_mesh_compression':{{'bufferView':0,{0}}}}}}}]}}",
                    "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'COLOR_0':3}"));
    file.Add("nodes", "{'mesh':0}");
    file.Add("extensionsRequired", "'KHR_draco_mesh_compression'");
    return PackGltf(file);
}

std::string MakeWebp(bool isLossy) {
    const std::vector<std::uint8_t> pixels{9, 80, 200, 255, 0, 1, 2, 128, 250, 3, 4, 0, 7, 7, 7, 255};
    std::uint8_t* data = nullptr;
    const std::size_t size = isLossy ? WebPEncodeRGBA(pixels.data(), 2, 2, 8, 80, &data)
                                     : WebPEncodeLosslessRGBA(pixels.data(), 2, 2, 8, &data);
    std::string bytes(reinterpret_cast<const char*>(data), size);
    WebPFree(data);
    return bytes;
}

/// Two pixels by two. `table` is the palette or the masks.
std::string MakeBmp(std::uint32_t bits, std::uint32_t compression, const std::vector<std::uint32_t>& table) {
    const auto start = static_cast<std::uint32_t>(54 + table.size() * 4);
    return "BM" + ToText<std::uint32_t>({0, 0, start, 40, 2, 2, 1 | bits << 16, compression, 0, 0, 0, 0, 0}) +
           ToText(table) + std::string(16, '\1');
}

std::vector<std::string> MakeImages() {
    using namespace test;
    const auto dds = [](const DdsParts& parts) {
        const Bytes bytes = parts.Write();
        return ToText(std::vector(bytes.begin(), bytes.end()));
    };
    const std::vector<std::uint32_t> words(24, 0x8040C0F1);
    const std::string tgaSize = "\0\0\0\0\2\0\2\0"s;
    return {
        ToText(Write(PngFile{.Width = 2, .Height = 2, .Rows = {{1, 2, 3, 4, 5, 6}, {9, 8, 7, 6, 5, 4}}})),
        ToText(Write(PngFile{.Kind = PngKind::Palette, .Chunks = {{"PLTE", {1, 2, 3}}, {"tRNS", {9}}}, .Rows = {{0}}})),
        ToText(WriteJpeg(JpegKind::YCbCr, JpegScans::Progressive, {1, 90, 200})),
        ToText(WriteJpeg(JpegKind::AdobeCmyk, JpegScans::Arithmetic, {1, 90, 200, 7})),
        ToText(WriteJpeg(JpegKind::Grey, JpegScans::Restarts, {1, 90})),
        MakeWebp(false),
        MakeWebp(true),
        MakeBmp(8, 0, {0xFF, 0xFF00}),
        MakeBmp(16, 3, {0xF800, 0x7E0, 0x1F}),
        MakeBmp(32, 0, {}),
        "\0\0\2\0\0\0\0\0"s + tgaSize + "\x18\x20" + std::string(12, 'a'),
        "\0\0\x0A\0\0\0\0\0"s + tgaSize + "\x20\x18\x81wxyz\1" + std::string(8, 'b'),
        "\0\1\1\0\0\2\0\x10"s + tgaSize + "\x08\0wxyz\0\1\1\0"s,
        dds({.Width = 2, .Height = 2, .Levels = 2, .Words = words}),
        dds({.Width = 5, .Height = 4, .Levels = 3, .FourCc = DdsParts::Dxt1, .Words = words}),
        dds({.Width = 4, .Height = 4, .FourCc = 0x34545844, .Words = words}),
        dds({.Width = 3, .Height = 2, .FourCc = 113, .Words = words}),
        dds({.Width = 3, .Bits = 24, .Masks = {0xFF0000, 0xFF00, 0xFF, 0}, .Words = words}),
        dds({.Caps = DdsParts::CubeCaps, .Words = words}),
        dds({.Width = 2, .Depth = 2, .Caps = DdsParts::VolumeCaps, .Words = words}),
        dds({.Width = 2, .FourCc = DdsParts::Dx10, .Words = {85, 3, 0, 1, 2, 0x12345678}})};
}

std::string MakeImageSeed(const std::string& image) {
    GltfFile file;
    file.AddAccessor<std::uint8_t>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    file.Add("meshes", "{'primitives':[{'attributes':{'POSITION':0},'material':0}]}");
    file.Add("materials", "{'emissiveTexture':{'index':0},'occlusionTexture':{'index':0}}");
    file.Add("textures", "{'source':0}");
    file.Add("images", "{'uri':'i'}");
    std::string input = file.ToGltf();
    AppendFile(input, "i", image);
    return input;
}

}  // namespace

std::string PackGltf(const GltfFile& file) {
    std::string input = file.ToGltf("b");
    AppendFile(input, "b", file.GetBinary());
    return input;
}

std::vector<std::string> MakeEncodedSeeds() {
    std::vector<std::string> seeds{MakeMeshoptSeed(true), MakeMeshoptSeed(false)};
    for (const int speed : {0, 5, 10}) seeds.push_back(MakeDracoSeed(speed));
    for (const std::string& image : MakeImages()) seeds.push_back(MakeImageSeed(image));
    return seeds;
}

}  // namespace maquette::fuzz
