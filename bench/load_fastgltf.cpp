// fastgltf at its fastest: mapped files, a parser that is used again, no validation, and vertex and index arrays that
// are already paged in.

#include "load_fastgltf.hpp"

#include <fastgltf/core.hpp>
#include <fastgltf/tools.hpp>

#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "maquette/core/file_source.hpp"

namespace maquette::bench {
namespace {

/// One attribute of all meshes, end to end.
template <class Element>
class Pool {
public:
    void Add(const fastgltf::Asset& asset, std::size_t accessorIndex) {
        const fastgltf::Accessor& accessor = asset.accessors[accessorIndex];
        starts_.push_back(used_);
        used_ += accessor.count;
        if (elements_.size() < used_) elements_.resize(used_);
        fastgltf::copyFromAccessor<Element>(asset, accessor, &elements_[starts_.back()]);
    }

    void Clear() {
        starts_.clear();
        used_ = 0;
    }

    const Element& Get(std::size_t mesh, std::size_t index) const { return elements_.at(starts_.at(mesh) + index); }

private:
    std::vector<Element> elements_;
    std::vector<std::size_t> starts_;
    std::size_t used_ = 0;
};

class FastGltfState {
public:
    explicit FastGltfState(const GltfFiles& files) : files_(files), source_(files.GetFolder(), {.MapFiles = true}) {}

    void Load() {
        auto file = fastgltf::MappedGltfFile::FromPath(files_.GetPath());
        Require(file.error() == fastgltf::Error::None, "fastgltf cannot map the file");
        auto asset = parser_.loadGltf(file_.emplace(std::move(file.get())), files_.GetFolder());
        Require(asset.error() == fastgltf::Error::None, std::string(fastgltf::getErrorMessage(asset.error())));
        asset_.emplace(std::move(asset.get()));

        fastgltf::DataSource& buffer = asset_->buffers.at(0).data;
        if (const auto* outside = std::get_if<fastgltf::sources::URI>(&buffer)) {
            binary_ = source_.Read(outside->uri.path(), {});
            buffer = fastgltf::sources::ByteView{fastgltf::span<const std::byte>(binary_.data(), binary_.size())};
        }
        for (const fastgltf::Mesh& mesh : asset_->meshes) {
            const fastgltf::Primitive& primitive = mesh.primitives[0];
            positions_.Add(*asset_, primitive.findAttribute("POSITION")->accessorIndex);
            normals_.Add(*asset_, primitive.findAttribute("NORMAL")->accessorIndex);
            uvs_.Add(*asset_, primitive.findAttribute("TEXCOORD_0")->accessorIndex);
            const std::size_t indices = *primitive.indicesAccessor;
            if (IsWide(indices)) {
                wideIndices_.Add(*asset_, indices);
            } else {
                narrowIndices_.Add(*asset_, indices);
            }
        }
    }

    void Reset() {
        asset_.reset();
        file_.reset();
        binary_ = {};
        positions_.Clear();
        normals_.Clear();
        uvs_.Clear();
        wideIndices_.Clear();
        narrowIndices_.Clear();
    }

    /// All of a workload's indices have one width.
    Digest Summarize() const {
        const auto convert = [](const fastgltf::math::fvec3& value) { return Vector3(value[0], value[1], value[2]); };
        Digest digest;
        for (const fastgltf::Node& node : asset_->nodes) {
            digest.AddNode(convert(std::get<fastgltf::TRS>(node.transform).translation));
            const std::size_t mesh = *node.meshIndex;
            const std::size_t indices = *asset_->meshes[mesh].primitives[0].indicesAccessor;
            for (std::size_t corner = 0; corner < asset_->accessors[indices].count; ++corner) {
                const std::size_t vertex =
                    IsWide(indices) ? wideIndices_.Get(mesh, corner) : narrowIndices_.Get(mesh, corner);
                const fastgltf::math::fvec2& uv = uvs_.Get(mesh, vertex);
                digest.AddCorner(convert(positions_.Get(mesh, vertex)), convert(normals_.Get(mesh, vertex)), uv[0],
                                 uv[1]);
            }
        }
        return digest;
    }

private:
    bool IsWide(std::size_t accessor) const {
        return asset_->accessors[accessor].componentType == fastgltf::ComponentType::UnsignedInt;
    }

    const GltfFiles& files_;
    FolderSource source_;
    fastgltf::Parser parser_;
    std::optional<fastgltf::MappedGltfFile> file_;
    std::optional<fastgltf::Asset> asset_;
    Bytes binary_;
    Pool<fastgltf::math::fvec3> positions_;
    Pool<fastgltf::math::fvec3> normals_;
    Pool<fastgltf::math::fvec2> uvs_;
    Pool<std::uint32_t> wideIndices_;
    Pool<std::uint16_t> narrowIndices_;
};

}  // namespace

FastGltfLoader MakeFastGltfLoader(const GltfFiles& files) {
    const auto state = std::make_shared<FastGltfState>(files);
    return {{"fastgltf", [=] { state->Load(); }, [=] { state->Reset(); }}, [=] { return state->Summarize(); }};
}

}  // namespace maquette::bench
