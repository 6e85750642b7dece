#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/asset/tag_value.hpp"

namespace maquette {

/// XNA's ContentReader: what a game's own reader takes its values from. The library makes it, and it lasts only for
/// that call. A read throws ContentLoadException if the file does not hold what is asked for.
class XnbReader {
public:
    virtual ~XnbReader() = default;

    bool ReadBoolean() { return ReadByte() != 0; }
    std::uint8_t ReadByte() { return ReadPlain<std::uint8_t>(); }
    std::int8_t ReadSByte() { return ReadPlain<std::int8_t>(); }
    std::int16_t ReadInt16() { return ReadPlain<std::int16_t>(); }
    std::uint16_t ReadUInt16() { return ReadPlain<std::uint16_t>(); }
    std::int32_t ReadInt32() { return ReadPlain<std::int32_t>(); }
    std::uint32_t ReadUInt32() { return ReadPlain<std::uint32_t>(); }
    std::int64_t ReadInt64() { return ReadPlain<std::int64_t>(); }
    std::uint64_t ReadUInt64() { return ReadPlain<std::uint64_t>(); }
    float ReadSingle() { return ReadPlain<float>(); }
    double ReadDouble() { return ReadPlain<double>(); }
    Vector2 ReadVector2() { return ReadPlain<Vector2>(); }
    Vector3 ReadVector3() { return ReadPlain<Vector3>(); }
    Vector4 ReadVector4() { return ReadPlain<Vector4>(); }
    Quaternion ReadQuaternion() { return ReadPlain<Quaternion>(); }
    Matrix ReadMatrix() { return ReadPlain<Matrix>(); }
    Color ReadColor() { return ReadPlain<Color>(); }
    virtual std::string ReadString() = 0;
    /// A view, which lasts as long as this reader.
    virtual std::span<const std::byte> ReadBytes(std::size_t count) = 0;

    /// A value that names its own reader, or null. The first Model in a file is the one that is loaded; it reads here
    /// as its Tag.
    virtual TagValue ReadObject() = 0;
    /// A value as a field of this type is stored: a struct bare, and a class as an object. See XnbField::Type.
    virtual TagValue ReadField(std::string_view type) = 0;

    /// Shared resources come last in a file, so this returns a stand-in. Put it in a list or a dictionary, where it is
    /// replaced before the load ends, or take the resource from `bind`, which is called then unless it is null.
    virtual TagValue ReadSharedResource(std::function<void(const TagValue&)> bind) = 0;
    TagValue ReadSharedResource() { return ReadSharedResource({}); }

    /// The name of another asset, from the content root, to pass to ContentManager::Load. Empty for none.
    virtual std::string ReadExternalReference() = 0;
    /// An external reference to a texture, which is loaded with the model. Null for none.
    virtual TagValue ReadTextureReference() = 0;

private:
    template <class T>
    T ReadPlain() {
        T value;
        std::memcpy(static_cast<void*>(&value), ReadBytes(sizeof(T)).data(), sizeof(T));
        return value;
    }
};

/// A serialised property or field.
struct XnbField {
    std::string Name;
    /// As in C#: "float", "Vector3", "string", "List<int>", "Model", "int?", a registered type, or "object" for any
    /// class.
    std::string Type;
    bool IsSharedResource = false;
};

/// How one of a game's own types is stored. A name may leave out its namespace.
struct XnbType {
    std::string Name;    ///< Such as "MyGame.Door".
    std::string Reader;  ///< Its ContentTypeReader, such as "MyGame.DoorReader". Empty if XNA wrote it by reflection.
    bool IsValueType = false;  ///< Whether it is a struct or an enum.
    /// In XNA's order: those of the base class, then properties, then fields. They are read into a dictionary.
    std::vector<XnbField> Fields;
    /// Reads it in place of Fields. Loads on several threads may call it at once. What it throws fails the load.
    std::function<TagValue(XnbReader&)> Read;
};

/// A game's own types, for LoadOptions::XnbReaders. They take precedence over the built-in ones. Add them all before
/// loading with it.
class XnbReaders {
public:
    /// Throws ArgumentException if the name is empty or already added, or if the type has both Fields and Read.
    void Add(XnbType type);

    std::span<const XnbType> GetTypes() const { return types_; }

private:
    std::vector<XnbType> types_;
};

}  // namespace maquette
