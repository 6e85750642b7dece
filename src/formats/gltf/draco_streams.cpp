#include "formats/gltf/draco_streams.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <functional>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace maquette::formats::gltf {
namespace {

// About what the library holds while it decodes.
constexpr std::uint64_t WorkingBytesPerFace = 64;
constexpr std::uint64_t WorkingBytesPerVertex = 32;
/// For each attribute that has seams of its own.
constexpr std::uint64_t WorkingBytesPerSeamedFace = 24;

/// A stream whose opening has been read.
struct DracoClaims {
    Bytes Encoded;  ///< Without metadata.
    bool IsEdgebreaker = false;
    std::uint64_t WorkingBytes = 0;
};

draco::DecoderBuffer OpenDraco(const Bytes& encoded) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(encoded.data()), encoded.size());
    return buffer;
}

/// Passes over a length and that many bytes. A name's length is one byte, and a value's a varint.
bool SkipDracoBytes(draco::DecoderBuffer& buffer, bool isName) {
    std::uint8_t nameSize = 0;
    std::uint32_t valueSize = 0;
    if (isName ? !buffer.Decode(&nameSize) : !draco::DecodeVarint(&valueSize, &buffer)) return false;
    buffer.Advance(std::int64_t{nameSize} + valueSize);
    return buffer.remaining_size() >= 0;
}

/// Each element has named values and then named children, depth first.
bool SkipDracoMetadataTree(draco::DecoderBuffer& buffer) {
    for (std::uint64_t pending = 0;; --pending) {
        std::uint32_t count = 0;
        if (!draco::DecodeVarint(&count, &buffer)) return false;
        for (; count > 0; --count) {
            if (!SkipDracoBytes(buffer, true) || !SkipDracoBytes(buffer, false)) return false;
        }
        if (!draco::DecodeVarint(&count, &buffer)) return false;
        pending += count;
        if (pending == 0) return true;
        if (!SkipDracoBytes(buffer, true)) return false;
    }
}

/// glTF has no use for it, and the library would allocate whatever it claims, so the library is never shown it.
bool SkipDracoMetadata(draco::DecoderBuffer& buffer) {
    std::uint32_t attributes = 0;
    if (!draco::DecodeVarint(&attributes, &buffer)) return false;
    for (std::uint32_t id = 0; attributes > 0; --attributes) {
        if (!draco::DecodeVarint(&id, &buffer) || !SkipDracoMetadataTree(buffer)) return false;
    }
    return SkipDracoMetadataTree(buffer);
}

DracoClaims ReadDracoClaims(const LoadContext& context, const DracoStream& stream) {
    draco::DecoderBuffer buffer = OpenDraco(stream.Encoded);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2) {
        FailDamagedDraco(context, stream.Place, "it is not a triangle mesh in Draco's bitstream 2.2");
    }
    Bytes encoded = stream.Encoded;
    if ((header.flags & METADATA_FLAG_MASK) != 0) {
        std::vector<std::byte> plain(encoded.begin(), encoded.begin() + buffer.decoded_size());
        plain.back() = {};  // The header ends with the flags' high byte.
        if (!SkipDracoMetadata(buffer)) FailDamagedDraco(context, stream.Place, "its metadata is damaged or cut short");
        plain.insert(plain.end(), encoded.begin() + buffer.decoded_size(), encoded.end());
        encoded = std::move(plain);
    }
    bool isRead = false;
    const bool isEdgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    std::uint32_t faces = 0;
    std::uint32_t vertices = 0;
    std::uint8_t seamed = 0;
    if (isEdgebreaker) {
        std::uint8_t traversal = 0;
        isRead = buffer.Decode(&traversal) && draco::DecodeVarint(&vertices, &buffer) &&
                 draco::DecodeVarint(&faces, &buffer) && buffer.Decode(&seamed);
    } else {
        isRead = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING && draco::DecodeVarint(&faces, &buffer) &&
                 draco::DecodeVarint(&vertices, &buffer);
    }
    if (!isRead) FailDamagedDraco(context, stream.Place, "its header is damaged or cut short");
    return {std::move(encoded), isEdgebreaker,
            faces * (WorkingBytesPerFace + seamed * WorkingBytesPerSeamedFace) + vertices * WorkingBytesPerVertex};
}

/// Shows the mesh to `check` when its attributes are described, and have no memory yet.
template <class Decoder>
class CheckedDecoder final : public Decoder {
public:
    explicit CheckedDecoder(std::function<void(const draco::Mesh&)> check) : check_(std::move(check)) {}

protected:
    bool DecodeAllAttributes() override {
        check_(*this->mesh());
        return Decoder::DecodeAllAttributes();
    }

private:
    std::function<void(const draco::Mesh&)> check_;
};

/// The values, the integers that they are decoded from, and the point's index into them.
std::uint64_t CountBytesPerPoint(const draco::Mesh& mesh) {
    std::uint64_t bytes = 0;
    for (int index = 0; index < mesh.num_attributes(); ++index) {
        const draco::PointAttribute& attribute = *mesh.attribute(index);
        bytes += static_cast<std::uint64_t>(attribute.byte_stride()) + (attribute.num_components() + 1U) * sizeof(int);
    }
    return bytes;
}

class DracoStreamDecoder {
public:
    explicit DracoStreamDecoder(LoadContext& context) : context_(context) {}

    /// Safe on any thread. Throws ContentLoadException.
    void Spend(std::uint64_t count, std::uint64_t bytesEach, const Place& place) {
        const std::lock_guard lock(mutex_);
        context_.Spend(count, bytesEach, place);
        spent_ += count * bytesEach;
    }

    std::uint64_t GetSpent() const { return spent_; }

    /// Safe on any thread. Returns what is wrong with the stream, or nothing.
    template <class Decoder>
    std::string Decode(const Bytes& encoded, const Place& place, draco::Mesh& mesh) try {
        CheckedDecoder<Decoder> decoder(
            [&](const draco::Mesh& described) { Spend(described.num_points(), CountBytesPerPoint(described), place); });
        draco::DecoderBuffer buffer = OpenDraco(encoded);
        const draco::DecoderOptions options;
        const draco::Status status = decoder.Decode(options, &buffer, &mesh);
        return status.ok() ? "" : status.error_msg_string().empty() ? "it is damaged" : status.error_msg_string();
    } catch (const std::logic_error& error) {
        // A damaged count or index reaches the library's containers.
        return error.what();
    }

private:
    LoadContext& context_;
    std::mutex mutex_;
    std::uint64_t spent_ = 0;
};

}  // namespace

std::vector<std::unique_ptr<draco::Mesh>> DecodeDracoStreams(LoadContext& context,
                                                             std::span<const DracoStream> streams) {
    DracoStreamDecoder decoder(context);
    std::vector<DracoClaims> claims;
    std::vector<std::unique_ptr<draco::Mesh>> meshes;
    for (const DracoStream& stream : streams) {
        context.Borrow(stream.Encoded.size(), 1, stream.Place);
        claims.push_back(ReadDracoClaims(context, stream));
        decoder.Spend(claims.back().WorkingBytes, 1, stream.Place);
        meshes.push_back(std::make_unique<draco::Mesh>());
    }
    std::vector<std::string> failures(streams.size());
    context.GetExecutor().ParallelFor(streams.size(), 1, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            failures[i] =
                claims[i].IsEdgebreaker
                    ? decoder.Decode<draco::MeshEdgebreakerDecoder>(claims[i].Encoded, streams[i].Place, *meshes[i])
                    : decoder.Decode<draco::MeshSequentialDecoder>(claims[i].Encoded, streams[i].Place, *meshes[i]);
        }
    });
    for (std::size_t i = 0; i < streams.size(); ++i) {
        if (!failures[i].empty()) FailDamagedDraco(context, streams[i].Place, failures[i]);
    }
    // The meshes last only until they are copied, and the copies are charged.
    context.Refund(decoder.GetSpent());
    return meshes;
}

void FailDamagedDraco(const LoadContext& context, const Place& place, std::string_view cause) {
    context.Fail("compression-invalid", place, "its KHR_draco_mesh_compression data cannot be decoded: {}", cause);
}

}  // namespace maquette::formats::gltf
