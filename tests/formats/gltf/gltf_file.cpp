#include "formats/gltf/gltf_file.hpp"

#include <algorithm>
#include <utility>

namespace maquette::test {
namespace {

std::string AfterComma(std::string_view members) { return members.empty() ? "" : fmt::format(",{}", members); }

}  // namespace

std::string ToBase64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t i) { return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U; };
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

GltfFile GltfFile::Triangle(std::string_view attributes, std::string_view members) {
    GltfFile file;
    file.AddFloats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    file.AddFloats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.Add("meshes", fmt::format("{{'primitives':[{{'attributes':{{'POSITION':0,'NORMAL':1{}}}{}}}]}}",
                                   AfterComma(attributes), AfterComma(members)));
    file.Add("nodes", "{'mesh':0}");
    file.Add("scenes", "{'nodes':[0]}");
    return file;
}

int GltfFile::Add(const std::string& array, std::string element) {
    arrays_[array].push_back(std::move(element));
    return static_cast<int>(arrays_[array].size() - 1);
}

int GltfFile::AddView(std::string_view bytes, std::string_view members) {
    const std::size_t offset = binary_.size();
    binary_ += bytes;
    return Add("bufferViews", fmt::format("{{'buffer':0,'byteOffset':{},'byteLength':{}{}}}", offset, bytes.size(),
                                          AfterComma(members)));
}

int GltfFile::AddAccessor(std::string_view type, int component, std::size_t components, std::string_view bytes,
                          std::string_view members) {
    binary_.resize((binary_.size() + 3) / 4 * 4);
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : static_cast<std::size_t>(type.back() - '0');
    return Add("accessors", fmt::format("{{'bufferView':{},'componentType':{},'count':{},'type':'{}'{}}}",
                                        AddView(bytes), component, components / width, type, AfterComma(members)));
}

std::string GltfFile::ToGltf(std::string_view uri) const {
    std::string json = fmt::format("{{{}", Header);
    for (const auto& [name, elements] : arrays_) {
        json += fmt::format(",\n'{}':[", name);
        for (const std::string& element : elements) json += (&element == elements.data() ? "" : ",") + element;
        json += ']';
    }
    if (!binary_.empty()) {
        json += fmt::format(",\n'buffers':[{{'byteLength':{}{}}}]", binary_.size(),
                            uri.empty() ? "" : fmt::format(",'uri':'{}'", uri));
    }
    std::replace(json.begin(), json.end(), '\'', '"');
    return json + '}';
}

std::string GltfFile::ToGltf() const { return ToGltf("data:application/octet-stream;base64," + ToBase64(binary_)); }

std::string GltfFile::ToGlb() const {
    const auto chunk = [](std::string data, std::uint32_t type, char padding) {
        data.resize((data.size() + 3) / 4 * 4, padding);
        return ToText<std::uint32_t>({static_cast<std::uint32_t>(data.size()), type}) + data;
    };
    const std::string chunks = chunk(ToGltf(""), 0x4E4F534A, ' ') + chunk(binary_, 0x004E4942, '\0');
    return "glTF" + ToText<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

ModelData GltfFile::Load(const LoadOptions& options) const { return LoadText(ToGlb(), options); }

ModelData LoadText(std::string_view contents, const LoadOptions& options, MemorySource others) {
    others.Add("model.gltf", contents);
    return LoadModelData(others, "model.gltf", options);
}

testing::AssertionResult IsRefused(std::string_view contents, std::string_view code, std::string_view words,
                                   const LoadOptions& options) {
    try {
        LoadText(contents, options);
    } catch (const ContentLoadException& failure) {
        const bool isRight = failure.GetCode() == code && failure.GetFile() == "model.gltf" &&
                             std::string_view(failure.what()).find(words) != std::string_view::npos;
        return testing::AssertionResult(isRight) << failure.what();
    }
    return testing::AssertionFailure() << "it loaded";
}

testing::AssertionResult IsRefused(const GltfFile& file, std::string_view code, std::string_view words,
                                   const LoadOptions& options) {
    return IsRefused(file.ToGlb(), code, words, options);
}

std::string GetCodes(const ModelData& model) {
    std::string codes;
    for (const Diagnostic& entry : model.Report) codes += (codes.empty() ? "" : " ") + entry.Code;
    return codes;
}

const VertexData& GetVertices(const ModelData& model, std::size_t part) {
    return model.VertexSets.at(static_cast<std::size_t>(model.Parts.at(part).Vertices));
}

Vector4 GetValue(const ModelData& model, VertexElementUsage usage, std::uint32_t vertex, int usageIndex) {
    const VertexAttribute* attribute = GetVertices(model).Find(usage, usageIndex);
    if (attribute != nullptr && vertex < GetVertices(model).Count) return attribute->Get(vertex);
    ADD_FAILURE() << "there is no such attribute or vertex";
    return {};
}

std::vector<std::uint32_t> GetIndices(const ModelData& model) {
    const PartData& part = model.Parts.at(0);
    std::vector<std::uint32_t> indices(GetElementCount(part.PrimitiveType, part.PrimitiveCount));
    for (std::uint32_t i = 0; i < indices.size(); ++i) {
        indices[i] = part.Indices < 0 ? i : model.IndexSets.at(static_cast<std::size_t>(part.Indices)).Get(i);
    }
    return indices;
}

}  // namespace maquette::test
