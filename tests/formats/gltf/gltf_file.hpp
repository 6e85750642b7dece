#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "maquette/formats/load_model_data.hpp"

namespace maquette::test {

template <class T>
std::string ToText(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string ToBase64(std::string_view bytes);

/// A glTF file that a test puts together. Its JSON is written with ' for ".
class GltfFile {
public:
    /// Accessor 0 has the positions (0, 0, 0), (1, 0, 0) and (0, 1, 0), and accessor 1 their normals. Mesh 0 draws
    /// them, with `attributes` and `members` added to its primitive, and node 0 of scene 0 places it.
    static GltfFile Triangle(std::string_view attributes = "", std::string_view members = "");

    /// Appends an element to a top-level array, and returns its index.
    int Add(const std::string& array, std::string element);
    /// Replaces a top-level array.
    void Set(const std::string& array, std::vector<std::string> elements) { arrays_[array] = std::move(elements); }

    /// Appends to the buffer with no padding, so the next view may be misaligned.
    int AddView(std::string_view bytes, std::string_view members = "");

    template <class T>
    int AddAccessor(std::string_view type, const std::vector<T>& values, std::string_view members = "") {
        constexpr int integer = (sizeof(T) == 1 ? 5120 : sizeof(T) == 2 ? 5122 : 5124) + (std::is_signed_v<T> ? 0 : 1);
        return AddAccessor(type, std::is_same_v<T, float> ? 5126 : integer, values.size(), ToText(values), members);
    }
    int AddFloats(std::string_view type, const std::vector<float>& values) { return AddAccessor(type, values); }

    const std::string& GetBinary() const { return binary_; }
    /// With the buffer at `uri`.
    std::string ToGltf(std::string_view uri) const;
    /// With the buffer embedded.
    std::string ToGltf() const;
    std::string ToGlb() const;

    ModelData Load(const LoadOptions& options = {}) const;

    /// Top-level members other than arrays.
    std::string Header = "'asset':{'version':'2.0'}";

private:
    int AddAccessor(std::string_view type, int component, std::size_t components, std::string_view bytes,
                    std::string_view members);

    std::map<std::string, std::vector<std::string>> arrays_;
    std::string binary_;
};

/// Loads these bytes as "model.gltf", beside `others`.
ModelData LoadText(std::string_view contents, const LoadOptions& options = {}, MemorySource others = {});

/// Whether the load fails with this code, in a message that names the file and holds `words`.
testing::AssertionResult IsRefused(std::string_view contents, std::string_view code, std::string_view words = "",
                                   const LoadOptions& options = {});
testing::AssertionResult IsRefused(const GltfFile& file, std::string_view code, std::string_view words = "",
                                   const LoadOptions& options = {});

/// The codes of the report, in order and with a space between them.
std::string GetCodes(const ModelData& model);

const VertexData& GetVertices(const ModelData& model, std::size_t part = 0);
/// Fails the test if the part has no such attribute.
Vector4 GetValue(const ModelData& model, VertexElementUsage usage, std::uint32_t vertex, int usageIndex = 0);
/// The indices that the first part draws.
std::vector<std::uint32_t> GetIndices(const ModelData& model);

}  // namespace maquette::test
