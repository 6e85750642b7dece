#include "formats/cnb/model_schema2.hpp"

#include <bitset>
#include <utility>

#include "formats/cnb/name_table.hpp"
#include "formats/cnb/stock_effect_rows.hpp"
#include "formats/xnb/buffers.hpp"
#include "formats/xnb/stored_model.hpp"

namespace maquette::formats::cnb {
namespace {

/// The rows of the tables, as they are stored.
namespace schema2 {

struct Header {
    std::uint32_t Bones, Meshes, Parts, Declarations, Elements, VertexBuffers, IndexBuffers, Effects, Root;
};

struct Bone {
    std::uint32_t Name;
    std::int32_t Parent;
    Matrix Transform;
};

struct Mesh {
    std::uint32_t Name, Bone;
    BoundingSphere Sphere;
    std::uint32_t FirstPart, PartCount;
};

struct Part {
    std::uint32_t VertexOffset, NumVertices, StartIndex, PrimitiveCount, VertexBuffer, IndexBuffer, Effect, Reserved;
};

struct Declaration {
    std::uint32_t Stride, FirstElement, ElementCount, Reserved;
};

struct Element {
    std::uint32_t Offset, Format, Usage, UsageIndex, Reserved;
};

struct Buffer {
    std::uint32_t Layout;  ///< A declaration, or the size of an index.
    std::uint32_t Count, Ordinal, Reserved;
};

constexpr std::uint32_t MaxStride = 4096;
constexpr std::uint32_t UsageCount = 13;
constexpr std::uint32_t UsageIndexCount = 32;

}  // namespace schema2

/// What ModelData::Validate also checks is left to it: parents, windows, indices and that floats are finite.
class Schema2Reader {
public:
    Schema2Reader(LoadContext& context, const Container& container) : context_(context), container_(container) {}

    ModelData Read() {
        ChunkReader head = container_.Open("M2HD");
        head.ReadZeros();
        header_ = head.Read<schema2::Header>();
        head.ReadZeros(6);
        head.Finish();

        const NameTable names(context_, container_.Open("M2ST"));

        ReadBones(names);
        ReadMeshes(names);
        ReadParts();
        ReadDeclarations();
        ReadVertexBuffers();
        ReadIndexBuffers();
        ReadStockEffectRows(context_, container_, header_.Effects, model_);
        return std::move(model_);
    }

private:
    void Require(bool condition, const Place& place, std::string_view fault) const {
        if (!condition) context_.Fail("cnb-invalid", place, "{}", fault);
    }

    int CheckIndex(std::uint32_t index, std::size_t count, std::string_view what, const Place& place) const {
        if (index >= count) {
            context_.Fail("index-out-of-range", place, "it names {} {}, but the file has {}", what, index, count);
        }
        return static_cast<int>(index);
    }

    /// Each row will become a `Record` of the model.
    template <class Row, class Record>
    std::vector<Row> ReadTable(std::string_view id, std::uint32_t count) const {
        context_.CheckCount(count, {id});
        std::vector<Row> rows = container_.Open(id).ReadRows<Row>(count);
        context_.Spend(count, sizeof(Record), {id});
        return rows;
    }

    void ReadBones(const NameTable& names) {
        for (const schema2::Bone& row : ReadTable<schema2::Bone, BoneData>("M2BN", header_.Bones)) {
            BoneData bone{names.Copy(row.Name, At("M2BN", model_.Bones.size())), row.Parent};
            xnb::SetBoneTransform(bone, row.Transform);
            model_.Bones.push_back(std::move(bone));
        }
        model_.Root = CheckIndex(header_.Root, header_.Bones, "bone", {"M2HD"});
        Require(model_.Bones[header_.Root].Parent == -1, {"M2HD"}, "the root bone has a parent");
    }

    void ReadMeshes(const NameTable& names) {
        std::uint64_t nextPart = 0;
        for (const schema2::Mesh& row : ReadTable<schema2::Mesh, MeshData>("M2MS", header_.Meshes)) {
            const Place place = At("M2MS", model_.Meshes.size());
            Require(row.FirstPart == nextPart, place, "its parts do not follow those of the mesh before it");
            nextPart += row.PartCount;
            model_.Meshes.push_back({.Name = names.Copy(row.Name, place),
                                     .Bone = CheckIndex(row.Bone, header_.Bones, "bone", place),
                                     .FirstPart = row.FirstPart,
                                     .PartCount = row.PartCount,
                                     .Sphere = row.Sphere});
        }
        Require(nextPart == header_.Parts, {"M2MS"}, "the meshes do not have as many parts as the file");
    }

    void ReadParts() {
        for (const schema2::Part& row : ReadTable<schema2::Part, PartData>("M2PT", header_.Parts)) {
            const Place place = At("M2PT", model_.Parts.size());
            Require(row.Reserved == 0, place, "a reserved field is not zero");
            Require(row.NumVertices != 0 && row.PrimitiveCount != 0, place, "it has no vertices or no triangles");
            model_.Parts.push_back(
                {.Vertices = CheckIndex(row.VertexBuffer, header_.VertexBuffers, "vertex buffer", place),
                 .Indices = CheckIndex(row.IndexBuffer, header_.IndexBuffers, "index buffer", place),
                 .Material = CheckIndex(row.Effect, header_.Effects, "effect", place),
                 .FrontFace = Winding::Clockwise,
                 .VertexOffset = row.VertexOffset,
                 .NumVertices = row.NumVertices,
                 .StartIndex = row.StartIndex,
                 .PrimitiveCount = row.PrimitiveCount});
        }
    }

    /// It lies within the elements.
    std::span<const schema2::Element> GetElements(const schema2::Declaration& declaration) const {
        return std::span(elements_).subspan(declaration.FirstElement, declaration.ElementCount);
    }

    void CheckElements(const schema2::Declaration& declaration, const Place& place) const {
        std::bitset<schema2::MaxStride> bytesUsed;
        std::bitset<schema2::UsageCount * schema2::UsageIndexCount> usagesMet;
        for (const schema2::Element& element : GetElements(declaration)) {
            Require(element.Reserved == 0, place, "a reserved field is not zero");
            Require(element.Format < std::size(xnb::ElementFormats) && element.Usage < schema2::UsageCount &&
                        element.UsageIndex < schema2::UsageIndexCount,
                    place, "an element's format, usage or usage index is unknown");
            const std::uint32_t usage = element.Usage * schema2::UsageIndexCount + element.UsageIndex;
            Require(!usagesMet[usage], place, "two elements have the same usage and usage index");
            usagesMet[usage] = true;
            const std::uint64_t end =
                element.Offset + static_cast<std::uint64_t>(GetSize(xnb::ElementFormats[element.Format]));
            Require(end <= declaration.Stride, place, "an element does not fit in the stride");
            for (std::size_t byte = element.Offset; byte < end; ++byte) {
                Require(!bytesUsed[byte], place, "two elements overlap");
                bytesUsed[byte] = true;
            }
        }
        Require(usagesMet[0], place, "it has no position");
    }

    void ReadDeclarations() {
        context_.CheckCount(header_.Elements, {"M2VD"});
        ChunkReader chunk = container_.Open("M2VD");
        declarations_ = chunk.ReadArray<schema2::Declaration>(header_.Declarations);
        elements_ = chunk.ReadRows<schema2::Element>(header_.Elements);
        std::size_t next = 0;
        for (std::size_t index = 0; index < declarations_.size(); ++index) {
            const schema2::Declaration& row = declarations_[index];
            const Place place = At("M2VD", index);
            Require(row.Reserved == 0, place, "a reserved field is not zero");
            Require(row.Stride <= schema2::MaxStride, place, "its stride is above 4096");
            Require(row.FirstElement == next && row.ElementCount != 0 && row.ElementCount <= elements_.size() - next,
                    place, "its elements are not the next one or more of the table");
            CheckElements(row, place);
            next += row.ElementCount;
        }
        Require(next == elements_.size(), {"M2VD"}, "the last elements belong to no declaration");
    }

    /// The bytes of a row of a table of buffers.
    const Bytes& GetPayload(std::string_view id, const schema2::Buffer& row, std::uint32_t sizeEach,
                            const Place& place) const {
        Require(row.Reserved == 0, place, "a reserved field is not zero");
        Require(row.Ordinal == place.Index, place, "its chunk's ordinal is not its own number");
        Require(row.Count != 0, place, "it is empty");
        const Bytes& payload = container_.GetAll(id)[row.Ordinal];
        if (payload.size() != std::uint64_t{row.Count} * sizeEach) {
            context_.Fail("cnb-invalid", place, "it has {} items of {} bytes, but its {} chunk has {} bytes", row.Count,
                          sizeEach, id, payload.size());
        }
        return payload;
    }

    /// CNA's text calls a colour BGRA, but it passes an XNB's bytes through, and those are R, G, B, A.
    void ReadVertexBuffers() {
        Require(container_.GetAll("MVTX").size() == header_.VertexBuffers, {"M2VR"},
                "there is not one MVTX chunk a row");
        for (const schema2::Buffer& row : ReadTable<schema2::Buffer, VertexData>("M2VR", header_.VertexBuffers)) {
            const Place place = At("M2VR", model_.VertexSets.size());
            CheckIndex(row.Layout, declarations_.size(), "declaration", place);
            const schema2::Declaration& declaration = declarations_[row.Layout];
            const Bytes& payload = GetPayload("MVTX", row, declaration.Stride, place);
            xnb::StoredDeclaration layout{declaration.Stride};
            for (const schema2::Element& element : GetElements(declaration)) {
                layout.Elements.push_back({.Offset = element.Offset,
                                           .Format = xnb::ElementFormats[element.Format],
                                           .Usage = static_cast<VertexElementUsage>(element.Usage),
                                           .UsageIndex = static_cast<std::uint8_t>(element.UsageIndex)});
            }
            model_.VertexSets.push_back(xnb::ViewVertices(context_, layout, payload, place));
        }
    }

    void ReadIndexBuffers() {
        Require(container_.GetAll("MIDX").size() == header_.IndexBuffers, {"M2IR"},
                "there is not one MIDX chunk a row");
        for (const schema2::Buffer& row : ReadTable<schema2::Buffer, IndexData>("M2IR", header_.IndexBuffers)) {
            const Place place = At("M2IR", model_.IndexSets.size());
            Require(row.Layout == 2 || row.Layout == 4, place, "an index has neither 2 nor 4 bytes");
            model_.IndexSets.push_back(
                {row.Layout == 2 ? IndexElementSize::SixteenBits : IndexElementSize::ThirtyTwoBits,
                 GetPayload("MIDX", row, row.Layout, place)});
        }
    }

    LoadContext& context_;
    const Container& container_;
    schema2::Header header_{};
    std::vector<schema2::Declaration> declarations_;
    std::vector<schema2::Element> elements_;
    ModelData model_;
};

}  // namespace

ModelData ReadModelSchema2(LoadContext& context, const Container& container) {
    container.RequireKnownChunks(
        {"M2HD", "M2ST", "M2BN", "M2MS", "M2PT", "M2VD", "M2VR", "MVTX", "M2IR", "MIDX", "M2FX"});
    return Schema2Reader(context, container).Read();
}

}  // namespace maquette::formats::cnb
