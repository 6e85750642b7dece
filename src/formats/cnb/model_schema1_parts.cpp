#include "formats/cnb/model_schema1_parts.hpp"

#include <array>
#include <span>
#include <utility>

#include "formats/cnj/binaries.hpp"
#include "formats/cnj/build_model.hpp"
#include "formats/gltf/indices.hpp"

namespace maquette::formats::cnb {
namespace {

constexpr std::uint32_t Schema1MaterialSize = 368;
constexpr std::uint32_t Schema1PartSize = 56;

std::string ReadAssetName(LoadContext& context, const Container& container, ChunkReader& chunk) {
    const auto index = chunk.Read<std::uint32_t>();
    if (index == None) return {};
    const std::vector<Reference>& references = container.GetReferences();
    if (index >= references.size()) {
        chunk.Fail("index-out-of-range", "it names reference {}, but the file has only {}", index, references.size());
    }
    context.Spend(references[index].Name.size(), 1, {});
    return references[index].Name;
}

void ReadSchema1Maps(ChunkReader& chunk, std::span<MapData> maps) {
    const auto readByte = [&](int most) {
        const int value = chunk.Read<std::uint8_t>();
        if (value > most) chunk.Fail("cnb-invalid", "a UV set, or the byte after them, is {}", value);
        return value;
    };
    for (MapData& map : maps) map.TextureCoordinate = readByte(1);
    readByte(0);
    for (MapData& map : maps) {
        map.Transform.Offset = chunk.Read<Vector2>();
        map.Transform.Scale = chunk.Read<Vector2>();
        map.Transform.Rotation = chunk.Read<float>();
    }
    for (MapData& map : maps) {
        map.Filter = static_cast<TextureFilter>(chunk.ReadUpTo(8, "a texture filter"));
        map.AddressU = static_cast<TextureAddressMode>(chunk.ReadUpTo(2, "an address mode"));
        map.AddressV = static_cast<TextureAddressMode>(chunk.ReadUpTo(2, "an address mode"));
        chunk.ReadUpTo(1, "a sampler's flag");
    }
}

cnj::MaterialDescription ReadSchema1Material(LoadContext& context, const Container& container, ChunkReader chunk) {
    cnj::MaterialDescription material;
    material.Textures[0] = ReadAssetName(context, container, chunk);
    material.SecondTexture = ReadAssetName(context, container, chunk);
    for (std::string& texture : std::span(material.Textures).subspan(1))
        texture = ReadAssetName(context, container, chunk);
    PbrMaterial& pbr = material.Pbr;
    pbr.BaseColor = chunk.Read<Vector4>();
    pbr.Emissive = chunk.Read<Vector3>();
    pbr.SpecularColor = chunk.Read<Vector3>();
    for (float* factor : {&pbr.Metallic, &pbr.Roughness, &pbr.Ior, &pbr.Specular, &pbr.NormalScale,
                          &pbr.OcclusionStrength, &pbr.AlphaCutoff}) {
        *factor = chunk.Read<float>();
    }
    pbr.AlphaMode = static_cast<AlphaMode>(chunk.ReadUpTo(2, "an alpha mode"));
    pbr.DoubleSided = chunk.ReadUpTo(1, "a material's flags") != 0;
    ReadSchema1Maps(chunk, material.Maps);
    return material;
}

std::vector<float> ReadCountedFloats(ChunkReader& chunk) { return chunk.ReadArray<float>(chunk.Read<std::uint32_t>()); }

cnj::MorphDescription ReadSchema1Morph(LoadContext& context, ChunkReader chunk, std::uint32_t vertexCount) {
    context.Spend(chunk.Remaining(), 1, {});  // Many parts may name one chunk.
    const auto count = chunk.Read<std::uint32_t>();
    if (count != 0 && count != vertexCount)
        chunk.Fail("cnb-invalid", "it morphs {} vertices, but its part has {}", count, vertexCount);
    cnj::MorphDescription morph;
    morph.FlatNormals = chunk.ReadUpTo(1, "the morph's flags") != 0;
    const std::vector<std::uint32_t> streams =
        chunk.ReadArray<std::uint32_t>(chunk.ReadUpTo(cnj::MostJointsOrTargets, "the number of morph targets"));
    context.Spend(streams.size(), sizeof(MorphTargetData), {});
    std::vector<MorphTargetData> targets;
    for (const std::uint32_t bits : streams) {
        if (bits > 7) chunk.Fail("cnb-invalid", "a morph target has unknown streams: {:#x}", bits);
        const auto read = [&](std::uint32_t bit) { return chunk.ReadArray<Vector3>((bits & bit) != 0 ? count : 0); };
        targets.push_back({read(1), read(2), read(4)});
    }
    morph.Targets = std::make_shared<const std::vector<MorphTargetData>>(std::move(targets));
    morph.Weights = ReadCountedFloats(chunk);

    const std::uint32_t flags = chunk.ReadUpTo(3, "the weight track's flags");
    morph.Track = {(flags & 1) != 0, (flags & 2) != 0};
    const std::uint32_t keyCount = chunk.ReadUpTo(1000000, "the number of weight keys");
    chunk.CheckRoom(keyCount, 20);
    context.Spend(keyCount, sizeof(cnj::WeightKey), {});
    for (std::uint32_t key = 0; key < keyCount; ++key) {
        morph.Track.Keys.push_back(
            {chunk.Read<double>(), ReadCountedFloats(chunk), ReadCountedFloats(chunk), ReadCountedFloats(chunk)});
    }
    chunk.Finish();
    return morph;
}

Bytes ReadWholeChunk(ChunkReader chunk, std::uint32_t count, std::uint32_t sizeEach) {
    Bytes data = chunk.ReadBytes(std::uint64_t{count} * sizeEach);
    chunk.Finish();
    return data;
}

void ReadSchema1Geometry(LoadContext& context, const Container& container, ChunkReader& row,
                         cnj::PartDescription& part) {
    const auto [vertices, indices, morph, stride, vertexCount, indexCount, indexSize] =
        row.Read<std::array<std::uint32_t, 7>>();
    part.Stride = cnj::RequireVertexLayout(context, stride, part.Place).Stride;
    part.Vertices = ReadWholeChunk(container.Open("MVTX", vertices), vertexCount, stride);
    if (indexSize != 2 && indexSize != 4) row.Fail("cnb-invalid", "an index has {} bytes, not 2 or 4", indexSize);
    part.Indices = {indexSize == 2 ? IndexElementSize::SixteenBits : IndexElementSize::ThirtyTwoBits,
                    ReadWholeChunk(container.Open("MIDX", indices), indexCount, indexSize)};
    if (morph != None) part.Morph = ReadSchema1Morph(context, container.Open("MMRP", morph), vertexCount);

    part.Topology = static_cast<gltf::Mode>(row.ReadUpTo(6, "a topology"));
    // The stored count leaves out the line that closes a loop.
    const std::uint32_t expected = gltf::CountPrimitives(
        part.Topology == gltf::Mode::LineLoop ? gltf::Mode::LineStrip : part.Topology, indexCount);
    if (const auto stated = row.Read<std::uint32_t>(); stated != expected) {
        row.Fail("cnb-invalid", "a part has {} primitives, but its {} indices make {}", stated, indexCount, expected);
    }
}

}  // namespace

std::vector<cnj::PartDescription> ReadSchema1Parts(LoadContext& context, const Container& container, ChunkReader& rows,
                                                   std::uint32_t count, const NameTable& names) {
    if (container.GetAll("MVTX").size() != count || container.GetAll("MIDX").size() != count) {
        context.Fail("cnb-invalid", {}, "each of its {} parts should have one MVTX chunk and one MIDX chunk", count);
    }
    ChunkReader materials = container.Open("MMAT");
    const auto materialCount = materials.Read<std::uint32_t>();
    ReadWholeChunk(materials, materialCount, Schema1MaterialSize);
    rows.CheckRoom(count, Schema1PartSize);
    context.Spend(count, sizeof(cnj::PartDescription), {"parts"});

    std::vector<cnj::PartDescription> parts(count);
    for (std::size_t index = 0; index < count; ++index) {
        cnj::PartDescription& part = parts[index];
        part.Place = At("parts", index);
        names.CopyOptional(rows.Read<std::uint32_t>(), part.Place);  // A part of ModelData has no name.
        ReadSchema1Geometry(context, container, rows, part);
        const auto effect = static_cast<cnj::EffectKind>(rows.ReadUpTo(5, "a kind of effect"));
        std::string asset = ReadAssetName(context, container, rows);
        if (asset.empty() == (effect == cnj::EffectKind::Asset)) {
            rows.Fail("cnb-invalid", "a part should name an effect asset if, and only if, its effect is external");
        }
        const auto material = rows.Read<std::uint32_t>();
        if (material >= materialCount)
            rows.Fail("index-out-of-range", "it names material {}, but the file has only {}", material, materialCount);
        ChunkReader row = materials;
        row.Skip(std::uint64_t{material} * Schema1MaterialSize);
        part.Material = ReadSchema1Material(context, container, std::move(row));
        part.Material.Effect = effect;
        part.Material.EffectAsset = std::move(asset);
        const std::uint32_t flags = rows.ReadUpTo(3, "a part's flags");
        part.Material.VertexColorEnabled = (flags & 1) != 0;
        part.Material.Unlit = (flags & 2) != 0;
    }
    return parts;
}

}  // namespace maquette::formats::cnb
