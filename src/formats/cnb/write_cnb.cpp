#include "formats/cnb/write_cnb.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "asset/expansion.hpp"
#include "asset/tag_images.hpp"
#include "formats/cnb/array_packer.hpp"
#include "formats/cnb/chunk_io.hpp"
#include "formats/cnb/compiled_layout.hpp"
#include "formats/cnb/container_writer.hpp"
#include "formats/image_export.hpp"

namespace maquette::formats::cnb {
namespace {

/// Encodes records, and gathers the arrays and the tags that they refer to.
class RecordWriter {
public:
    explicit RecordWriter(const ModelData& model) : arrays_(model.VertexSets) {}

    void operator()(const auto&... fields) { (Put(fields), ...); }

    Bytes Encode(const auto&... fields) {
        ChunkWriter outer = std::exchange(out_, {});
        (Put(fields), ...);
        return std::exchange(out_, std::move(outer)).Take();
    }

    // These three count all that has been encoded.

    const ArrayPacker& GetArrays() const { return arrays_; }
    std::size_t CountDroppedObjects() const { return droppedObjects_; }
    /// Empty if there are none.
    Bytes EncodeTagRows() {
        if (tagRows_.empty()) return {};
        Put(static_cast<std::uint32_t>(tagRows_.size()));
        for (const Bytes& row : tagRows_) out_.WriteBytes(row);
        return out_.Take();
    }

private:
    template <class T>
    void Put(const T& value) {
        if constexpr (StoredRaw<T>) {
            out_.Write(value);
        } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
            out_.Write(static_cast<std::uint8_t>(value));
        } else {
            VisitFields(value, *this);
        }
    }

    void Put(const std::string& text) { out_.WriteString(text); }

    template <class T>
    void Put(const std::optional<T>& value) {
        Put(value.has_value());
        if (value) Put(*value);
    }

    template <class T>
    void Put(std::span<const T> items) {
        Put(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) Put(item);
    }

    template <class T>
    void Put(const std::vector<T>& items) {
        Put(std::span(items));
    }

    template <class T>
    void Put(const SharedArray<T>& array) {
        Put(arrays_.Add(std::as_bytes(std::span(array.data(), array.size()))));
    }

    void Put(const VertexAttribute& attribute) {
        VisitFields(attribute, *this);
        Put(arrays_.GetPlace(attribute));
    }

    void Put(const ImageData& image) {
        const ImageData embedded{GetPortableName(image), image.Encoded};
        VisitFields(embedded, *this);
    }

    void Put(const std::array<MapData, PbrMapCount>& maps) {
        std::uint32_t present = 0;
        for (std::size_t map = 0; map < maps.size(); ++map) present |= maps[map] == UnusedMap ? 0 : 1U << map;
        Put(present);
        for (const MapData& map : maps) {
            if (map != UnusedMap) Put(map);
        }
    }

    void Put(const TagValue& tag) {
        const TagKind kind = tag.GetKind();
        Put(kind == TagKind::Object ? TagKind::Null : kind);
        switch (kind) {
            case TagKind::Null: break;
            case TagKind::Bool: Put(tag.GetBool()); break;
            case TagKind::Integer: Put(tag.GetInteger()); break;
            case TagKind::Number: Put(tag.GetNumber()); break;
            case TagKind::Vector2: Put(tag.GetVector2()); break;
            case TagKind::Vector3: Put(tag.GetVector3()); break;
            case TagKind::Vector4: Put(tag.GetVector4()); break;
            case TagKind::Quaternion: Put(tag.GetQuaternion()); break;
            case TagKind::Matrix: Put(tag.GetMatrix()); break;
            case TagKind::Color: Put(tag.GetColor()); break;
            case TagKind::BoundingBox: Put(tag.GetBoundingBox()); break;
            case TagKind::BoundingSphere: Put(tag.GetBoundingSphere()); break;
            case TagKind::Image: Put(tag.GetImage()); break;
            case TagKind::String: Put(AddTagRow(kind, &tag.GetString(), tag.GetString())); break;
            case TagKind::List: Put(AddTagRow(kind, IdentifyContents(tag), tag.GetList())); break;
            case TagKind::Dictionary: Put(AddTagRow(kind, IdentifyContents(tag), tag.GetTags())); break;
            case TagKind::Object: ++droppedObjects_; break;
        }
    }

    /// A row comes after all that it holds. ModelData::Validate bounds the depth of this recursion.
    template <class Contents>
    std::uint32_t AddTagRow(TagKind kind, const void* identity, const Contents& contents) {
        if (const auto known = rowOfTag_.find(identity); known != rowOfTag_.end()) return known->second;
        Bytes row = Encode(kind, contents);
        const auto number = static_cast<std::uint32_t>(tagRows_.size());
        tagRows_.push_back(std::move(row));
        if (identity != nullptr) rowOfTag_.emplace(identity, number);
        return number;
    }

    ChunkWriter out_;
    ArrayPacker arrays_;
    std::vector<Bytes> tagRows_;
    std::unordered_map<const void*, std::uint32_t> rowOfTag_;
    std::size_t droppedObjects_ = 0;
};

std::vector<LevelRow> ListLevels(const ModelData& model) {
    std::vector<LevelRow> rows;
    for (std::uint32_t part = 0; part < model.Parts.size(); ++part) {
        for (const LevelData& level : model.Parts[part].Levels) rows.push_back({part, level});
    }
    return rows;
}

/// A small file may expand only so far, so one that compresses too well to load again is stored plain.
Bytes WriteLoadableContainer(ContainerContents contents) {
    Bytes file = WriteContainer(contents);
    if (!contents.Compress) return file;
    std::uint64_t expanded = 0;
    for (const ChunkContents& chunk : contents.Chunks) expanded += chunk.Data.size();
    // The other half is for the model's records, and for what it shares.
    if (expanded <= ExpansionLimit(Limits(), Expansion::Model, file.size()).GetBytes() / 2) return file;
    contents.Compress = false;
    return WriteContainer(contents);
}

}  // namespace

EncodedModel WriteCnb(const ModelData& model, std::string_view name, const SaveOptions& options) {
    ContainerContents contents{.Type = GetGameType(CompiledTypeName),
                               .Schema = CompiledSchema,
                               .TypeName = std::string(CompiledTypeName),
                               .Compress = options.Compress};
    RecordWriter writer(model);
    const auto addChunk = [&](std::string_view id, Bytes data, std::uint32_t alignment = 4) {
        if (!data.empty()) contents.Chunks.push_back({std::string(id), std::move(data), alignment});
    };
    const auto addTable = [&](std::string_view id, const auto& records) {
        if (!records.empty()) addChunk(id, writer.Encode(records));
    };
    addChunk(HeadChunk, writer.Encode(model));
    VisitTables(model, addTable);
    // The model is whole without them, so a reader that does not know the chunk may skip it.
    if (const std::vector<LevelRow> levels = ListLevels(model); !levels.empty()) {
        contents.Chunks.push_back({.Id = std::string(LevelChunk), .Data = writer.Encode(levels), .Mandatory = false});
    }
    std::vector report(model.Report.begin(), model.Report.end());
    for (Diagnostic& entry : report) entry.Severity = options.AcceptWarnings ? Severity::Info : entry.Severity;
    addTable(ReportChunk, report);
    addChunk(TagChunk, writer.EncodeTagRows());

    // Arrays that overlap only in part are each stored, so a small model can need a great deal.
    const ArrayPacker& arrays = writer.GetArrays();
    if (arrays.GetTotalSize() > options.Limits.MaxFileBytes) {
        throw ContentLoadException("limit-exceeded", std::string(name), "",
                                   fmt::format("the model's arrays take {} bytes, and Limits::MaxFileBytes is {}",
                                               arrays.GetTotalSize(), options.Limits.MaxFileBytes));
    }
    addTable(ArrayChunk, arrays.GetRows());
    addChunk(DataChunk, arrays.Pack(), ArrayAlignment);

    EncodedModel encoded{{{std::string(name), WriteLoadableContainer(std::move(contents))}}};
    if (const std::size_t dropped = writer.CountDroppedObjects(); dropped != 0) {
        encoded.Report.Add(Severity::Warning, "tag-object-dropped", "",
                           fmt::format("a file cannot hold an object of the program's own type, so {} became null",
                                       dropped == 1 ? "one tag" : fmt::format("{} tags", dropped)));
    }
    return encoded;
}

}  // namespace maquette::formats::cnb
