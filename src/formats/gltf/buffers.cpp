#include "formats/gltf/buffers.hpp"

namespace maquette::formats::gltf {
namespace {

Resource OpenBuffer(LoadContext& context, const Buffer& buffer, UriReader& uris, const Bytes* binary,
                    const Place& place) {
    if (buffer.Uri.Text.empty()) {
        if (binary == nullptr) {
            context.Fail("property-missing", place, "it has no \"uri\", and is not the binary chunk of a GLB");
        }
        return {*binary};
    }
    Resource resource = uris.Read(buffer.Uri, place);
    if (IsDataUri(buffer.Uri) && resource.MediaType != "application/octet-stream" &&
        resource.MediaType != "application/gltf-buffer") {
        context.Warn("data-uri-type", place, "the data URI's type is {}, not application/octet-stream",
                     Quote(resource.MediaType));
    }
    return resource;
}

}  // namespace

std::vector<Bytes> ReadBuffers(LoadContext& context, const Document& document, UriReader& uris,
                               const std::optional<Bytes>& binary) {
    std::vector<Bytes> buffers;
    buffers.reserve(document.Buffers.size());
    for (const Buffer& buffer : document.Buffers) {
        const Place place = At("buffers", buffers.size());
        const Resource resource =
            OpenBuffer(context, buffer, uris, buffers.empty() && binary ? &*binary : nullptr, place);
        const std::uint64_t length = buffer.ByteLength.value_or(resource.Data.size());
        if (length > resource.Data.size()) {
            context.Fail("file-truncated", place, "{} is cut short: it has {} of its {} bytes",
                         resource.File.empty() ? "the buffer" : resource.File, resource.Data.size(), length);
        }
        buffers.push_back(resource.Data.Slice(0, length));
    }

    for (std::size_t i = 0; i < document.BufferViews.size(); ++i) {
        const BufferView& view = document.BufferViews[i];
        const Place place = At("bufferViews", i);
        const std::size_t size = context.Lookup(buffers, view.Buffer, "buffer", place).size();
        if (view.ByteOffset > size || view.ByteLength > size - view.ByteOffset) {
            context.Fail("span-out-of-range", place, "{} bytes at offset {} do not fit in buffer {}, which has {}",
                         view.ByteLength, view.ByteOffset, view.Buffer, size);
        }
    }
    return buffers;
}

}  // namespace maquette::formats::gltf
