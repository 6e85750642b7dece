#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/asset/image.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette::modeling {

inline constexpr int UnsignedByte = 5121;
inline constexpr int UnsignedShort = 5123;
inline constexpr int Float = 5126;
inline constexpr int VertexBuffer = 34962;
inline constexpr int IndexBuffer = 34963;

/// As doubles, so that a reader which compares in double precision finds the very value of each float.
std::string ToJson(const Vector3& vector);

/// How an accessor's elements are stored, in glTF's terms.
struct Layout {
    std::string_view Type;
    int ComponentType = Float;
    int Target = 0;  ///< The buffer view's, or 0 for data that is not vertices or indices.
};

/// Collects the top-level arrays of a glTF document and its one buffer.
class GlbBuilder {
public:
    /// Appends a JSON object to a top-level array, and returns its index there.
    int Add(const std::string& array, std::string json);

    /// Returns the buffer view's index.
    int AddView(std::span<const std::byte> bytes, int target = 0);

    /// Returns the accessor's index. `extra` is more of its JSON members, each after a comma.
    template <class T>
    int AddAccessor(const std::vector<T>& elements, const Layout& layout, std::string_view extra = {}) {
        return AddAccessor(AddView(std::as_bytes(std::span(elements)), layout.Target), elements.size(), layout, extra);
    }

    /// Returns the JSON members for the two attributes that meshes and morph targets both have.
    std::string AddPositionsAndNormals(const std::vector<Vector3>& positions, const std::vector<Vector3>& normals);

    /// Embeds the image as a PNG, and returns the texture's index.
    int AddTexture(const Image& image, int sampler);

    /// The whole file. Its default scene is the first. `extra` is more top-level members, each after a comma.
    std::vector<std::byte> Finish(std::string_view generator, std::string_view extra = {}) const;

private:
    int AddAccessor(int view, std::size_t count, const Layout& layout, std::string_view extra);

    std::map<std::string, std::vector<std::string>> arrays_;
    std::vector<std::byte> buffer_;
};

}  // namespace maquette::modeling
