#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::character {

/// How an accessor's elements are stored, in glTF's terms.
struct Layout {
    std::string_view Type;
    int ComponentType = 5126;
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

    /// The whole file. Its default scene is the first.
    std::vector<std::byte> Finish() const;

private:
    int AddAccessor(int view, std::size_t count, const Layout& layout, std::string_view extra);

    std::map<std::string, std::vector<std::string>> arrays_;
    std::vector<std::byte> buffer_;
};

}  // namespace maquette::character
