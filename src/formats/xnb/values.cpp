#include "formats/xnb/values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace maquette::formats::xnb {
namespace {

template <class Stored, class Kept = Stored>
TagValue ReadAs(ObjectReader& reader) {
    return static_cast<Kept>(reader.GetInput().Read<Stored>());
}

TagValue ReadUnsignedLong(ObjectReader& reader) {
    const std::uint64_t value = reader.ReadUInt64();
    if (value > std::numeric_limits<std::int64_t>::max()) return static_cast<double>(value);
    return static_cast<std::int64_t>(value);
}

TagValue ReadCharacter(ObjectReader& reader) {
    Document& input = reader.GetInput();
    const int size = std::max(std::countl_one(input.Fork().Read<std::uint8_t>()), 1);
    return std::string(input.ReadUtf8(static_cast<unsigned>(size)));
}

/// Its ticks, without the two bits that say whether it is local.
TagValue ReadDateTime(ObjectReader& reader) { return static_cast<std::int64_t>(reader.ReadUInt64() << 2 >> 2); }

TagValue ReadDecimal(ObjectReader& reader) {
    const auto [low, middle, high, flags] = reader.GetInput().Read<std::array<std::uint32_t, 4>>();
    const double size = (low + middle * 0x1p32 + high * 0x1p64) / std::pow(10.0, flags >> 16 & 0xFF);
    return flags >> 31 != 0 ? -size : size;
}

// The elements of a braced list are evaluated in order.

TagValue ReadPoint(ObjectReader& in) { return TagValue::FromTags({{"X", in.ReadInt32()}, {"Y", in.ReadInt32()}}); }

TagValue ReadRectangle(ObjectReader& in) {
    return TagValue::FromTags(
        {{"X", in.ReadInt32()}, {"Y", in.ReadInt32()}, {"Width", in.ReadInt32()}, {"Height", in.ReadInt32()}});
}

TagValue ReadPlane(ObjectReader& in) {
    return TagValue::FromTags({{"Normal", in.ReadVector3()}, {"D", ReadAs<float, double>(in)}});
}

TagValue ReadRay(ObjectReader& in) {
    return TagValue::FromTags({{"Position", in.ReadVector3()}, {"Direction", in.ReadVector3()}});
}

struct StructReader {
    std::string_view Name;
    std::string_view Keyword;
    TagValue (*Read)(ObjectReader&);
};

constexpr StructReader StructReaders[] = {
    {"Boolean", "bool", [](ObjectReader& reader) { return TagValue(reader.ReadBoolean()); }},
    {"Byte", "byte", ReadAs<std::uint8_t, int>},
    {"SByte", "sbyte", ReadAs<std::int8_t, int>},
    {"Int16", "short", ReadAs<std::int16_t, int>},
    {"UInt16", "ushort", ReadAs<std::uint16_t, int>},
    {"Int32", "int", ReadAs<std::int32_t>},
    {"UInt32", "uint", ReadAs<std::uint32_t, std::int64_t>},
    {"Int64", "long", ReadAs<std::int64_t>},
    {"UInt64", "ulong", ReadUnsignedLong},
    {"Single", "float", ReadAs<float, double>},
    {"Double", "double", ReadAs<double>},
    {"Char", "char", ReadCharacter},
    {"Decimal", "decimal", ReadDecimal},
    {"TimeSpan", "", ReadAs<std::int64_t>},
    {"DateTime", "", ReadDateTime},
    {"Vector2", "", ReadAs<Vector2>},
    {"Vector3", "", ReadAs<Vector3>},
    {"Vector4", "", ReadAs<Vector4>},
    {"Quaternion", "", ReadAs<Quaternion>},
    {"Matrix", "", ReadAs<Matrix>},
    {"Color", "", ReadAs<Color>},
    {"BoundingBox", "", ReadAs<BoundingBox>},
    {"BoundingSphere", "", ReadAs<BoundingSphere>},
    {"Point", "", ReadPoint},
    {"Rectangle", "", ReadRectangle},
    {"Plane", "", ReadPlane},
    {"Ray", "", ReadRay},
};

std::vector<TagValue> ReadElements(ObjectReader& reader, std::string_view type, std::uint32_t count) {
    std::vector<TagValue> items;
    if (count == 0) return items;  // Then the type need not be known.
    reader.GetContext().Spend(count, sizeof(TagValue), {});
    const ReadFunction& read = reader.GetFieldReader(type);
    // Growing as it goes, lists that each claim the rest of the file cannot multiply its size.
    while (items.size() < count) items.push_back(read(reader));
    return items;
}

/// MonoGame's, whose first index changes fastest.
TagValue ReadMultiArray(ObjectReader& reader, std::string_view type) {
    Document& input = reader.GetInput();
    std::vector<TagValue> lengths;
    std::uint64_t count = 1;
    for (std::uint32_t rank = input.ReadCount(sizeof(std::uint32_t)); rank > 0; --rank) {
        const std::uint32_t length = reader.ReadUInt32();
        count *= length;
        reader.GetContext().CheckCount(count, {});
        lengths.emplace_back(std::int64_t{length});
    }
    input.CheckRoom(count, 1);
    return TagValue::FromTags(
        {{"Lengths", TagValue::FromList(std::move(lengths))},
         {"Items", TagValue::FromList(ReadElements(reader, type, static_cast<std::uint32_t>(count)))}});
}

/// Keys that are neither strings nor integers cannot be names, so that dictionary is a list of pairs.
TagValue ReadDictionary(ObjectReader& reader, std::string_view keyType, std::string_view valueType) {
    const std::uint32_t count = reader.GetInput().ReadCount(2);
    reader.GetContext().Spend(count, sizeof(Tag) + 2 * sizeof(TagValue), {});
    std::vector<std::pair<TagValue, TagValue>> entries;
    bool hasNames = true;
    while (entries.size() < count) {
        TagValue key = reader.ReadField(keyType);
        hasNames = hasNames && (key.GetKind() == TagKind::String || key.GetKind() == TagKind::Integer);
        entries.emplace_back(std::move(key), reader.ReadField(valueType));
    }
    std::vector<Tag> tags;
    std::vector<TagValue> pairs;
    for (auto& [key, value] : entries) {
        if (hasNames) {
            tags.push_back({key.GetKind() == TagKind::String ? key.GetString() : std::to_string(key.GetInteger()),
                            std::move(value)});
        } else {
            pairs.push_back(TagValue::FromList({std::move(key), std::move(value)}));
        }
    }
    return hasNames ? TagValue::FromTags(std::move(tags)) : TagValue::FromList(std::move(pairs));
}

}  // namespace

ReadFunction FindStructReader(std::string_view type) {
    for (const StructReader& reader : StructReaders) {
        if (type == reader.Name || (!type.empty() && type == reader.Keyword)) return reader.Read;
    }
    return {};
}

ReadFunction FindGenericReader(std::string_view type, const std::vector<std::string_view>& arguments) {
    if (type == "Dictionary" && arguments.size() == 2) {
        return [key = std::string(arguments[0]), value = std::string(arguments[1])](ObjectReader& reader) {
            return ReadDictionary(reader, key, value);
        };
    }
    if (arguments.size() != 1) return {};
    const std::string element(arguments[0]);
    if (type == "List" || type == "Array") {
        return [element](ObjectReader& reader) {
            return TagValue::FromList(ReadElements(reader, element, reader.GetInput().ReadCount(1)));
        };
    }
    if (type == "MultiArray") return [element](ObjectReader& reader) { return ReadMultiArray(reader, element); };
    if (type == "Nullable") {
        return
            [element](ObjectReader& reader) { return reader.ReadBoolean() ? reader.ReadField(element) : TagValue(); };
    }
    return type == "Enum" ? ReadAs<std::int32_t> : nullptr;
}

TagValue ReadCurve(ObjectReader& reader) {
    const auto [preLoop, postLoop] = reader.GetInput().Read<std::array<std::int32_t, 2>>();
    const std::uint32_t count = reader.GetInput().ReadCount(5 * sizeof(float));
    reader.GetContext().Spend(count, 5 * sizeof(Tag), {});
    const auto number = [&reader] { return ReadAs<float, double>(reader); };
    std::vector<TagValue> keys(count);
    for (TagValue& key : keys) {
        key = TagValue::FromTags({{"Position", number()},
                                  {"Value", number()},
                                  {"TangentIn", number()},
                                  {"TangentOut", number()},
                                  {"Continuity", reader.ReadInt32()}});
    }
    return TagValue::FromTags(
        {{"PreLoop", preLoop}, {"PostLoop", postLoop}, {"Keys", TagValue::FromList(std::move(keys))}});
}

}  // namespace maquette::formats::xnb
