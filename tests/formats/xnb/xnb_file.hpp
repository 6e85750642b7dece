#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/formats/load_model_data.hpp"

namespace maquette::test {

/// Writes an XNB body, and lists the readers that its objects name.
class XnbFile {
public:
    int Version = 5;
    char Platform = 'w';
    std::uint32_t SharedCount = 0;

    /// Plain values, as they lie in memory.
    template <class... Values>
    XnbFile& Put(const Values&... values) {
        (objects_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
        return *this;
    }
    XnbFile& Raw(std::string_view bytes);
    /// A type id, a shared id or any other number of seven bits to a byte.
    XnbFile& Packed(std::size_t value);
    XnbFile& Text(std::string_view text);
    /// Starts an object. A reader without a dot in its own name is one of XNA's, less the "Reader".
    XnbFile& Begin(std::string_view reader, const std::vector<std::string>& arguments = {});
    XnbFile& Null() { return Packed(0); }
    XnbFile& String(std::string_view text) { return Begin("String").Text(text); }
    /// Only adds a reader to the table, and returns its id.
    std::size_t List(std::string_view reader, const std::vector<std::string>& arguments = {});

    std::string GetBody() const;
    std::string GetFile() const { return Wrap(0, GetBody()); }
    /// The header, and then `data`.
    std::string Wrap(std::uint8_t flags, const std::string& data) const;
    /// With the size of the body before `data`.
    std::string WrapCompressed(std::uint8_t flags, const std::string& data) const;

private:
    std::vector<std::string> readers_;
    std::string objects_;
};

using XnbWriter = std::function<void(XnbFile&)>;

struct XnbBone {
    std::string Name;
    int Parent = -1;
    Matrix Transform = Matrix::Identity;
};

/// A model of one triangle, with corners at the origin, at +X and at +Y.
struct XnbModel {
    std::vector<XnbBone> Bones = {{"Root"}};
    int Root = 0;
    int MeshBone = 0;
    std::uint32_t NumVertices = 3;
    bool HasWeights = false;
    std::uint32_t Joints = 0;  ///< Four bytes, for every vertex.
    Vector4 Weights{1, 0, 0, 0};
    // What is empty writes null, or a BasicEffect.
    XnbWriter Tag;
    XnbWriter Effect;

    void WriteBones(XnbFile& file) const;
    void WriteModel(XnbFile& file) const;
    /// The first three shared resources.
    void WriteShared(XnbFile& file) const;
    XnbFile Write() const;
};

/// A Texture2D of one Color texel.
void WriteTexel(XnbFile& file, Color color = Color::Red);

/// The whole file, compressed. The blocks take their LzxEncoder types from `types`, in turn.
std::string PackLzx(const XnbFile& file, const std::vector<unsigned>& types, std::size_t blockSize);
std::string PackLz4(const XnbFile& file);

/// Loads `file` as "models/m.xnb", beside whatever `source` has.
ModelData LoadXnb(const std::string& file, const LoadOptions& options = {}, MemorySource source = {});

/// The code that the file is refused with, or "none".
std::string GetRefusal(const std::string& file, const LoadOptions& options = {});

/// The report's codes, with spaces between them.
std::string ListCodes(const ModelData& model);

}  // namespace maquette::test
