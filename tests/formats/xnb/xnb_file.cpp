#include "formats/xnb/xnb_file.hpp"

#include <lz4.h>

#include <algorithm>

#include "formats/xnb/lzx_encoder.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

void WriteBoneId(XnbFile& file, std::size_t boneCount, int bone) {
    if (boneCount < 255) {
        file.Put(static_cast<std::uint8_t>(bone + 1));
    } else {
        file.Put(bone + 1);
    }
}

}  // namespace

XnbFile& XnbFile::Raw(std::string_view bytes) {
    objects_ += bytes;
    return *this;
}

XnbFile& XnbFile::Packed(std::size_t value) {
    for (; value >= 0x80; value >>= 7) Put(static_cast<std::uint8_t>(value | 0x80));
    return Put(static_cast<std::uint8_t>(value));
}

XnbFile& XnbFile::Text(std::string_view text) { return Packed(text.size()).Raw(text); }

std::size_t XnbFile::List(std::string_view reader, const std::vector<std::string>& arguments) {
    std::string name(reader);
    if (name.find('.') == std::string::npos) name = "Microsoft.Xna.Framework.Content." + name + "Reader";
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        name += index == 0 ? "`" + std::to_string(arguments.size()) + "[[" : ",[";
        name += arguments[index] + ", Some.Assembly, Version=4.0.0.0, PublicKeyToken=null]";
    }
    if (!arguments.empty()) name += "]";
    if (std::ranges::find(readers_, name) == readers_.end()) readers_.push_back(name);
    return static_cast<std::size_t>(std::ranges::find(readers_, name) - readers_.begin()) + 1;
}

XnbFile& XnbFile::Begin(std::string_view reader, const std::vector<std::string>& arguments) {
    return Packed(List(reader, arguments));
}

std::string XnbFile::GetBody() const {
    XnbFile table;
    table.Packed(readers_.size());
    for (const std::string& reader : readers_) table.Text(reader).Put(0);
    return table.Packed(SharedCount).objects_ + objects_;
}

std::string XnbFile::Wrap(std::uint8_t flags, const std::string& data) const {
    const auto size = static_cast<std::uint32_t>(10 + data.size());
    return XnbFile().Raw("XNB").Put(Platform, static_cast<std::uint8_t>(Version), flags, size).objects_ + data;
}

std::string XnbFile::WrapCompressed(std::uint8_t flags, const std::string& data) const {
    return Wrap(flags, XnbFile().Put(static_cast<std::uint32_t>(GetBody().size())).objects_ + data);
}

void XnbModel::WriteBones(XnbFile& file) const {
    file.Begin("Model").Put(static_cast<int>(Bones.size()));
    for (const XnbBone& bone : Bones) (bone.Name.empty() ? file.Null() : file.String(bone.Name)).Put(bone.Transform);
    for (int bone = 0; bone < std::ssize(Bones); ++bone) {
        WriteBoneId(file, Bones.size(), Bones[static_cast<std::size_t>(bone)].Parent);
        file.Put(static_cast<int>(std::ranges::count(Bones, bone, &XnbBone::Parent)));
        for (std::size_t child = 0; child < Bones.size(); ++child) {
            if (Bones[child].Parent == bone) WriteBoneId(file, Bones.size(), static_cast<int>(child));
        }
    }
}

void XnbModel::WriteModel(XnbFile& file) const {
    WriteBones(file);
    file.Put(1).String("Triangle");
    WriteBoneId(file, Bones.size(), MeshBone);
    file.Put(BoundingSphere({0, 0, 0}, 7)).String("of the mesh");
    file.Put(1, 0, NumVertices, 0, 1).String("of the part").Packed(1).Packed(2).Packed(3);
    WriteBoneId(file, Bones.size(), Root);
    if (Tag) {
        Tag(file);
    } else {
        file.Null();
    }
}

void XnbModel::WriteShared(XnbFile& file) const {
    file.SharedCount += 3;
    file.Begin("VertexBuffer").Put(HasWeights ? 32 : 12, HasWeights ? 3 : 1).Put(0, 2, 0, 0);
    if (HasWeights) file.Put(12, 5, 6, 0).Put(16, 3, 7, 0);
    file.Put(3);
    for (const Vector3& corner : {Vector3::Zero, Vector3::UnitX, Vector3::UnitY}) {
        file.Put(corner);
        if (HasWeights) file.Put(Joints, Weights);
    }
    file.Begin("IndexBuffer").Put(false, 12, 0, 2, 1);
    if (Effect) {
        Effect(file);
    } else {
        file.Begin("BasicEffect").Text("").Put(Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ, 8.0F, 0.5F, true);
    }
}

XnbFile XnbModel::Write() const {
    XnbFile file;
    WriteModel(file);
    WriteShared(file);
    return file;
}

void WriteTexel(XnbFile& file, Color color) { file.Begin("Texture2D").Put(0, 1, 1, 1, 4, color); }

std::string PackLzx(const XnbFile& file, const std::vector<unsigned>& types, std::size_t blockSize) {
    return file.WrapCompressed(0x80, LzxEncoder::Encode(file.GetBody(), types, blockSize));
}

std::string PackLz4(const XnbFile& file) {
    const std::string body = file.GetBody();
    std::string block(body.size() * 2, '\0');
    const int size =
        LZ4_compress_default(body.data(), block.data(), static_cast<int>(body.size()), static_cast<int>(block.size()));
    return file.WrapCompressed(0x40, block.substr(0, static_cast<std::size_t>(size)));
}

ModelData LoadXnb(const std::string& file, const LoadOptions& options, MemorySource source) {
    source.Add("models/m.xnb", file);
    return LoadModelData(source, "models/m.xnb", options);
}

std::string GetRefusal(const std::string& file, const LoadOptions& options) {
    return CatchLoadFailure([&] { LoadXnb(file, options); }).GetCode();
}

std::string ListCodes(const ModelData& model) {
    std::string codes;
    for (const Diagnostic& entry : model.Report) codes += (codes.empty() ? "" : " ") + entry.Code;
    return codes;
}

}  // namespace maquette::test
