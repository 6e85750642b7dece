#include "formats/gltf/draco.hpp"

#include <cstring>
#include <map>
#include <utility>

#include "formats/gltf/accessors.hpp"
#include "formats/gltf/draco_streams.hpp"

namespace maquette::formats::gltf {
namespace {

/// The accessors made from one stream.
struct Unpacked {
    int Indices = None;                            ///< The accessor of its triangles, once there is one.
    std::map<std::pair<int, int>, int> Accessors;  ///< The filled accessor for an id and the file's accessor.
};

struct Use {
    gltf::Primitive* Primitive;
    formats::Place Place;
    std::size_t Stream = 0;
};

Component GetComponent(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return Component::SByte;
        case draco::DT_UINT8: return Component::Byte;
        case draco::DT_INT16: return Component::Short;
        case draco::DT_UINT16: return Component::UShort;
        case draco::DT_UINT32: return Component::UInt;
        case draco::DT_FLOAT32: return Component::Float;
        default: return Component::Unknown;
    }
}

template <class T>
bool ConvertAs(const draco::PointAttribute& source, draco::AttributeValueIndex index, std::size_t components,
               std::byte* out) {
    std::array<T, 4> values{};
    if (!source.ConvertValue(index, static_cast<std::int8_t>(components), values.data())) return false;
    std::memcpy(out, values.data(), components * sizeof(T));
    return true;
}

/// Writes one point's value in the accessor's type. False if there is none, or it does not fit.
bool CopyValue(const draco::PointAttribute& source, std::uint32_t point, const Accessor& accessor, std::byte* out) {
    if (!source.is_mapping_identity() && point >= source.indices_map_size()) return false;
    const draco::AttributeValueIndex index = source.mapped_index(draco::PointIndex(point));
    if (index.value() >= source.size()) return false;
    const std::size_t components = GetComponentCount(accessor.Shape);
    if (GetComponent(source.data_type()) == accessor.Component) {
        std::memcpy(out, source.GetAddress(index), components * GetSize(accessor.Component));
        return true;
    }
    switch (accessor.Component) {
        case Component::SByte: return ConvertAs<std::int8_t>(source, index, components, out);
        case Component::Byte: return ConvertAs<std::uint8_t>(source, index, components, out);
        case Component::Short: return ConvertAs<std::int16_t>(source, index, components, out);
        case Component::UShort: return ConvertAs<std::uint16_t>(source, index, components, out);
        case Component::UInt: return ConvertAs<std::uint32_t>(source, index, components, out);
        default: return ConvertAs<float>(source, index, components, out);
    }
}

template <class T>
Bytes CopyFaces(const LoadContext& context, const draco::Mesh& mesh, const Place& place) {
    std::vector<T> indices;
    indices.reserve(std::size_t{mesh.num_faces()} * 3);
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh.face(draco::FaceIndex(face))) {
            if (point.value() >= mesh.num_points()) FailDamagedDraco(context, place, "a triangle names no vertex");
            indices.push_back(static_cast<T>(point.value()));
        }
    }
    return ToBytes(std::move(indices));
}

/// Decoding appends views and accessors, which a reference that is out of range must not come to name.
void CheckDracoReferences(const LoadContext& context, const Document& document) {
    const auto view = [&](int index, const Place& place) {
        if (index != None) context.Lookup(document.BufferViews, index, "buffer view", place);
    };
    const auto accessor = [&](int index, const Place& place) {
        if (index != None) context.Lookup(document.Accessors, index, "accessor", place);
    };
    const auto attributes = [&](const Range& range) {
        for (const Attribute& attribute : range.Of(document.Attributes)) accessor(attribute.Accessor, {"meshes"});
    };
    for (const Accessor& each : document.Accessors) view(each.BufferView, {"accessors"});
    for (const Image& image : document.Images) view(image.BufferView, {"images"});
    for (const Sparse& sparse : document.Sparses) {
        view(sparse.IndexView, {"accessors"});
        view(sparse.ValueView, {"accessors"});
    }
    for (const Primitive& primitive : document.Primitives) {
        attributes(primitive.Attributes);
        accessor(primitive.Indices, {"meshes"});
    }
    for (const Range& target : document.Targets) attributes(target);
    for (const Skin& skin : document.Skins) accessor(skin.InverseBindMatrices, {"skins"});
    for (const Animation& animation : document.Animations) {
        for (const AnimationSampler& sampler : animation.Samplers) {
            accessor(sampler.Input, {"animations"});
            accessor(sampler.Output, {"animations"});
        }
    }
}

/// Gives primitives the accessors of their decoded meshes.
class Unpacker {
public:
    Unpacker(LoadContext& context, Document& document, std::vector<Bytes>& buffers)
        : context_(context), document_(document), buffers_(buffers), authored_(document.Accessors) {}

    void Unpack(Primitive& primitive, const draco::Mesh& mesh, Unpacked& unpacked, const Place& place) {
        if (primitive.Mode < Mode::Triangles) {
            context_.Fail("property-invalid", place, "KHR_draco_mesh_compression holds triangles, not points or lines");
        }
        const auto ids = Get(document_.DracoMeshes, primitive.Draco).Attributes.Of(document_.Attributes);
        const Range& range = primitive.Attributes;
        for (Attribute& attribute : std::span(document_.Attributes).subspan(range.First, range.Count)) {
            const int id = FindAccessor(ids, attribute.Semantic, attribute.Set);
            if (id == None || attribute.Semantic == Semantic::Other) continue;
            const std::uint32_t count = Get(authored_, attribute.Accessor).Count;
            if (attribute.Semantic == Semantic::Position && count != mesh.num_points()) {
                context_.Inform("draco-count-differs", place, "its accessor has {} vertices; the {} decoded are used",
                                count, mesh.num_points());
            }
            int& filled = unpacked.Accessors.try_emplace({id, attribute.Accessor}, None).first->second;
            if (filled == None) filled = AddAttribute(mesh, id, attribute.Accessor, place);
            attribute.Accessor = filled;
        }
        if (unpacked.Indices == None) unpacked.Indices = AddIndices(mesh, place);
        primitive.Indices = unpacked.Indices;
        primitive.Mode = Mode::Triangles;
    }

private:
    int AddAttribute(const draco::Mesh& mesh, int id, int original, const Place& place) {
        const draco::PointAttribute* source = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id));
        if (source == nullptr) FailDamagedDraco(context_, place, fmt::format("it has no attribute {}", id));
        const Accessor& authored = Get(authored_, original);
        // The authored bounds are left behind, since they may be those from before the lossy compression.
        Accessor accessor{.Count = mesh.num_points(),
                          .Component = authored.Component,
                          .Shape = authored.Shape,
                          .Normalized = authored.Normalized};
        const std::uint32_t components = GetComponentCount(accessor.Shape);
        if (components == 0 || accessor.Shape > Shape::Vec4 || components > source->num_components() ||
            GetSize(accessor.Component) == 0) {
            context_.Fail("accessor-mismatch", place, "accessor {} does not suit attribute {} of its Draco data",
                          original, id);
        }
        // A fraction keeps its meaning only in the type that it was stored in.
        const Component stored = GetComponent(source->data_type());
        if (accessor.Normalized && stored != Component::Unknown) accessor.Component = stored;

        const std::uint32_t stride = (components * GetSize(accessor.Component) + 3) / 4 * 4;
        context_.Spend(accessor.Count, stride, place);
        std::vector<std::byte> bytes(std::size_t{accessor.Count} * stride);
        for (std::uint32_t point = 0; point < accessor.Count; ++point) {
            if (CopyValue(*source, point, accessor, &bytes[std::size_t{point} * stride])) continue;
            FailDamagedDraco(context_, place, fmt::format("attribute {} does not fit accessor {}", id, original));
        }
        accessor.BufferView = AddView(std::move(bytes), stride);
        // Filling the file's own accessor keeps its number in messages.
        Accessor& slot = Get(document_.Accessors, original);
        if (slot.BufferView != None || slot.Sparse != None) return Append(accessor);
        slot = accessor;
        return original;
    }

    int AddIndices(const draco::Mesh& mesh, const Place& place) {
        const bool isWide = mesh.num_points() > 0xFFFF;
        if (mesh.num_faces() > 0xFFFFFFFFU / 3) FailDamagedDraco(context_, place, "it has more than 2^32 indices");
        context_.Spend(mesh.num_faces(), isWide ? 12 : 6, place);
        const auto copy = isWide ? CopyFaces<std::uint32_t> : CopyFaces<std::uint16_t>;
        return Append({.BufferView = AddView(copy(context_, mesh, place), 0),
                       .Count = mesh.num_faces() * 3,
                       .Component = isWide ? Component::UInt : Component::UShort,
                       .Shape = Shape::Scalar});
    }

    int AddView(Bytes bytes, std::uint32_t stride) {
        document_.BufferViews.push_back(
            {.Buffer = static_cast<int>(buffers_.size()), .ByteStride = stride, .ByteLength = bytes.size()});
        buffers_.push_back(std::move(bytes));
        return static_cast<int>(document_.BufferViews.size() - 1);
    }

    int Append(const Accessor& accessor) {
        document_.Accessors.push_back(accessor);
        return static_cast<int>(document_.Accessors.size() - 1);
    }

    LoadContext& context_;
    Document& document_;
    std::vector<Bytes>& buffers_;
    std::vector<Accessor> authored_;  ///< As the file has them.
};

}  // namespace

void DecodeDracoMeshes(LoadContext& context, Document& document, std::vector<Bytes>& buffers) {
    if (document.DracoMeshes.empty()) return;
    CheckDracoReferences(context, document);
    std::vector<DracoStream> streams;
    std::vector<Use> uses;
    std::map<int, std::size_t> streamOfView;
    for (std::size_t mesh = 0; mesh < document.Meshes.size(); ++mesh) {
        const Range& primitives = document.Meshes[mesh].Primitives;
        for (std::uint32_t i = 0; i < primitives.Count; ++i) {
            Primitive& primitive = document.Primitives[primitives.First + i];
            if (primitive.Draco == None) continue;
            const Place place = At("meshes", mesh).With("primitives", i);
            const int index = Get(document.DracoMeshes, primitive.Draco).BufferView;
            const BufferView& view = context.Lookup(document.BufferViews, index, "buffer view", place);
            const auto entry = streamOfView.try_emplace(index, streams.size());
            if (entry.second)
                streams.push_back({place, Get(buffers, view.Buffer).Slice(view.ByteOffset, view.ByteLength)});
            uses.push_back({&primitive, place, entry.first->second});
        }
    }
    const std::vector<std::unique_ptr<draco::Mesh>> meshes = DecodeDracoStreams(context, streams);
    std::vector<Unpacked> unpacked(meshes.size());
    Unpacker unpacker(context, document, buffers);
    for (const Use& use : uses) unpacker.Unpack(*use.Primitive, *meshes[use.Stream], unpacked[use.Stream], use.Place);
}

}  // namespace maquette::formats::gltf
