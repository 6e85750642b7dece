#pragma once

#include <cstdint>
#include <string>

namespace maquette::bench {

enum class GltfWorkload : std::uint8_t {
    Glb,     ///< One mesh of a million triangles in a 28 MB .glb.
    Json,    ///< 20,000 nodes, each with its own mesh: 16 MB of JSON and an 11 MB .bin.
    Base64,  ///< The first model as a 37 MB .gltf with its buffer embedded.
    /// A ring of 50,000 triangles and radius 1.45, which faces +Z at (0, 0, 100), in a 3.8 MB .glb. Its texture is a
    /// 1024x1024 PNG of red, green and blue patches.
    Textured,
};

/// A workload's files, in a temporary folder that goes with this object. Each mesh has positions, normals, one set of
/// texture coordinates and indices.
class GltfFiles {
public:
    /// `scale` multiplies the triangles, meshes and texels.
    explicit GltfFiles(GltfWorkload workload, double scale = 1);
    ~GltfFiles();
    GltfFiles(const GltfFiles&) = delete;
    GltfFiles& operator=(const GltfFiles&) = delete;

    const std::string& GetFolder() const { return folder_; }
    /// The model's name in the folder.
    const std::string& GetName() const { return name_; }
    std::string GetPath() const { return folder_ + "/" + name_; }

private:
    std::string folder_;
    std::string name_;
};

}  // namespace maquette::bench
