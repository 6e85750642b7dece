#include "formats/cnb/compiled_model.hpp"

#include <algorithm>
#include <utility>

#include "asset/tag_images.hpp"
#include "formats/cnb/compiled_layout.hpp"

namespace maquette::formats::cnb {
namespace {

/// Decodes records, and resolves their references to arrays and tags. ModelData::Validate checks their meaning.
class RecordReader {
public:
    RecordReader(LoadContext& context, const Container& container) : context_(context), container_(container) {
        ReadArrays();
        ReadTagRows();
    }

    void operator()(auto&... fields) { (Get(fields), ...); }

    /// Leaves `value` as it is if there is no such chunk.
    void Decode(std::string_view id, auto& value) {
        if (!Open(id)) return;
        Get(value);
        in_->Finish();
    }

private:
    struct TagRow {
        TagValue Value;
        int Depth;
    };

    bool Open(std::string_view id) {
        place_ = {id};
        in_ = container_.OpenOptional(id);
        return in_.has_value();
    }

    void ReadArrays() {
        Bytes data;
        if (Open(DataChunk)) data = in_->ReadBytes(in_->Remaining());
        // A FileSource may give bytes at any address.
        if (reinterpret_cast<std::uintptr_t>(data.data()) % alignof(Matrix) != 0) {
            context_.Spend(data.size(), 1, place_);
            data = std::vector(data.begin(), data.end());
        }
        unusedBytes_ = data.size();
        std::vector<ArrayRow> rows;
        Decode(ArrayChunk, rows);
        context_.Spend(rows.size(), sizeof(Bytes), place_);
        arrays_.reserve(rows.size());
        std::uint64_t end = 0;
        for (const ArrayRow& row : rows) {
            if (row.Offset < end || row.Offset % ArrayAlignment != 0 || row.Offset > data.size() ||
                row.Size > data.size() - row.Offset) {
                context_.Fail("cnb-invalid", At(ArrayChunk, arrays_.size()),
                              "it is not aligned, does not follow the array before it, or leaves the data chunk");
            }
            arrays_.push_back(data.Slice(row.Offset, row.Size));
            end = row.Offset + row.Size;
        }
    }

    void ReadTagRows() {
        if (!Open(TagChunk)) return;
        for (std::uint32_t left = TakeCount(sizeof(TagRow)); left > 0; --left) {
            deepestTag_ = 0;
            const auto kind = Take<TagKind>();
            TagValue value;
            switch (kind) {
                case TagKind::String: value = Take<std::string>(); break;
                case TagKind::List: value = TagValue::FromList(Take<std::vector<TagValue>>()); break;
                case TagKind::Dictionary: value = TagValue::FromTags(Take<std::vector<Tag>>()); break;
                default: in_->Fail("cnb-invalid", "a row is not a string, a list or a dictionary");
            }
            // Validation would come too late: merely destroying a deeper tag could overflow the stack.
            if (deepestTag_ > DeepestTag) in_->Fail("invalid-tag", "its tags nest more than {} deep", DeepestTag);
            tagRows_.push_back({std::move(value), deepestTag_ + 1});
        }
        in_->Finish();
    }

    template <class T>
    T Take() {
        T value{};
        Get(value);
        return value;
    }

    /// The length of a list, each of whose items takes `sizeEach` bytes of memory.
    std::uint32_t TakeCount(std::size_t sizeEach) {
        const auto count = Take<std::uint32_t>();
        in_->CheckRoom(count, 1);
        context_.CheckCount(count, place_);
        context_.Spend(count, sizeEach, place_);
        return count;
    }

    Bytes FindArray(std::uint32_t number) const {
        if (number == None) return {};
        if (number >= arrays_.size()) in_->Fail("cnb-invalid", "it names array {} of {}", number, arrays_.size());
        return arrays_[number];
    }

    /// An array is scanned, packed or uploaded each time that it is named, so use beyond the data's size is a copy.
    void Use(std::uint64_t size) {
        const std::uint64_t free = std::min(size, unusedBytes_);
        unusedBytes_ -= free;
        context_.Spend(size - free, 1, place_);
    }

    TagValue TakeTagRow(TagKind kind) {
        const auto row = Take<std::uint32_t>();
        if (row >= tagRows_.size() || tagRows_[row].Value.GetKind() != kind) {
            in_->Fail("cnb-invalid", "{} is not an earlier row of tags that is {}", row, ToString(kind));
        }
        deepestTag_ = std::max(deepestTag_, tagRows_[row].Depth);
        return tagRows_[row].Value;
    }

    template <class T>
    void Get(T& value) {
        if constexpr (StoredRaw<T>) {
            value = in_->Read<T>();
        } else if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(in_->Read<std::uint8_t>());
        } else {
            VisitFields(value, *this);
        }
    }

    void Get(bool& value) {
        const auto stored = Take<std::uint8_t>();
        if (stored > 1) in_->Fail("cnb-invalid", "a bool is {}, not 0 or 1", stored);
        value = stored == 1;
    }

    void Get(std::string& text) { text = in_->ReadText(Take<std::uint32_t>()); }

    template <class T>
    void Get(std::optional<T>& value) {
        if (Take<bool>()) Get(value.emplace());
    }

    template <class T>
    void Get(std::vector<T>& items) {
        const std::uint32_t count = TakeCount(sizeof(T));
        // A false count must not take memory that the chunk's size does not justify.
        constexpr std::size_t mostGrowth = 8;
        items.reserve(std::min<std::size_t>(count, in_->Remaining() * mostGrowth / sizeof(T)));
        while (items.size() < count) Get(items.emplace_back());
    }

    template <class T>
    void Get(SharedArray<T>& array) {
        const Bytes bytes = FindArray(Take<std::uint32_t>());
        if (bytes.size() % sizeof(T) != 0) {
            in_->Fail("cnb-invalid", "an array of {} bytes should hold values of {}", bytes.size(), sizeof(T));
        }
        Use(bytes.size());
        array = {bytes.GetOwner(), {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)}};
    }

    void Get(VertexAttribute& attribute) {
        VisitFields(attribute, *this);
        const auto place = Take<AttributePlace>();
        const Bytes array = FindArray(place.Array);
        if (place.Offset > array.size()) in_->Fail("cnb-invalid", "an attribute starts beyond its array");
        attribute.Stride = place.Stride;
        attribute.Data = array.Slice(place.Offset, array.size() - place.Offset);
    }

    void Get(VertexData& vertices) {
        VisitFields(vertices, *this);
        if (vertices.Count == 0) return;
        for (VertexAttribute& attribute : vertices.Attributes) {
            const auto size = static_cast<std::uint64_t>(GetSize(attribute.Format));
            const std::uint64_t used = std::uint64_t{vertices.Count - 1} * attribute.Stride + size;
            Use(std::min<std::uint64_t>(vertices.Count * size, attribute.Data.size()));
            if (used < attribute.Data.size()) attribute.Data = attribute.Data.Slice(0, used);
        }
    }

    void Get(std::array<MapData, PbrMapCount>& maps) {
        const auto present = Take<std::uint32_t>();
        if (present >> maps.size() != 0) in_->Fail("cnb-invalid", "a material has a map of an unknown kind");
        for (std::size_t map = 0; map < maps.size(); ++map) {
            maps[map] = (present >> map & 1) != 0 ? Take<MapData>() : UnusedMap;
        }
    }

    void Get(Diagnostic& entry) {
        VisitFields(entry, *this);
        if (entry.Severity > Severity::Warning) in_->Fail("cnb-invalid", "an entry's severity is unknown");
    }

    void Get(TagValue& tag) {
        switch (const auto kind = Take<TagKind>()) {
            case TagKind::Null: break;
            case TagKind::Bool: tag = Take<bool>(); break;
            case TagKind::Integer: tag = Take<std::int64_t>(); break;
            case TagKind::Number: tag = Take<double>(); break;
            case TagKind::Vector2: tag = Take<Vector2>(); break;
            case TagKind::Vector3: tag = Take<Vector3>(); break;
            case TagKind::Vector4: tag = Take<Vector4>(); break;
            case TagKind::Quaternion: tag = Take<Quaternion>(); break;
            case TagKind::Matrix: tag = Take<Matrix>(); break;
            case TagKind::Color: tag = Take<Color>(); break;
            case TagKind::BoundingBox: tag = Take<BoundingBox>(); break;
            case TagKind::BoundingSphere: tag = Take<BoundingSphere>(); break;
            case TagKind::Image: tag = TagValue::FromImage(Take<int>()); break;
            case TagKind::String:
            case TagKind::List:
            case TagKind::Dictionary: tag = TakeTagRow(kind); break;
            default: in_->Fail("cnb-invalid", "a tag's kind, {}, is unknown", static_cast<int>(kind));
        }
    }

    LoadContext& context_;
    const Container& container_;
    std::optional<ChunkReader> in_;
    Place place_;
    std::vector<Bytes> arrays_;
    std::uint64_t unusedBytes_ = 0;
    std::vector<TagRow> tagRows_;
    int deepestTag_ = 0;  // Of the rows that the row being read holds.
};

}  // namespace

ModelData ReadCompiledModel(LoadContext& context, const Container& container) {
    ModelData model;
    std::vector known = {HeadChunk, LevelChunk, ReportChunk, TagChunk, ArrayChunk, DataChunk};
    VisitTables(model, [&](std::string_view id, const auto&) { known.push_back(id); });
    container.RequireSchema(CompiledSchema);
    container.RequireKnownChunks(known);
    container.Open(HeadChunk);  // The one chunk that may not be left out.

    RecordReader reader(context, container);
    reader.Decode(HeadChunk, model);
    VisitTables(model, [&](std::string_view id, auto& records) { reader.Decode(id, records); });
    std::vector<LevelRow> levels;
    reader.Decode(LevelChunk, levels);
    for (std::size_t row = 0; row < levels.size(); ++row) {
        const auto& [part, level] = levels[row];
        if (part >= model.Parts.size()) {
            context.Fail("cnb-invalid", At(LevelChunk, row), "it names part {} of {}", part, model.Parts.size());
        }
        model.Parts[part].Levels.push_back(level);
    }
    std::vector<Diagnostic> report;
    reader.Decode(ReportChunk, report);
    for (Diagnostic& entry : report) {
        if (entry.Severity == Severity::Warning && context.GetOptions().Strict) {
            context.Fail(entry.Code, {entry.Subject},
                         "it was compiled with a warning, which the strict option refuses: {} (correct its source, or "
                         "convert it with --accept-warnings)",
                         entry.Message);
        }
        model.Report.Add(entry.Severity, std::move(entry.Code), std::move(entry.Subject), std::move(entry.Message));
    }
    return model;
}

}  // namespace maquette::formats::cnb
