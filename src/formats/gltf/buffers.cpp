#include "formats/gltf/buffers.hpp"

#include "formats/gltf/meshopt.hpp"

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

/// For each buffer view, whether anything refers to it. References out of range are refused where they are followed.
std::vector<bool> FindUsedViews(const Document& document) {
    std::vector<bool> used(document.BufferViews.size());
    const auto use = [&](int view) {
        if (const auto index = static_cast<std::size_t>(view); index < used.size()) used[index] = true;
    };
    for (const Accessor& accessor : document.Accessors) use(accessor.BufferView);
    for (const Image& image : document.Images) use(image.BufferView);
    for (const DracoMesh& mesh : document.DracoMeshes) use(mesh.BufferView);
    for (const Sparse& sparse : document.Sparses) {
        use(sparse.IndexView);
        use(sparse.ValueView);
    }
    return used;
}

struct BufferUse {
    bool IsRead = false;
    bool IsFallback = false;  ///< Whether it holds, or only stands for, the plain copy of a compressed view.
    bool IsOpen = false;
};

std::vector<BufferUse> FindUses(const LoadContext& context, const Document& document,
                                const std::vector<bool>& usedViews) {
    std::vector<BufferUse> uses(document.Buffers.size());
    for (std::size_t i = 0; i < document.BufferViews.size(); ++i) {
        const BufferView& view = document.BufferViews[i];
        int source = view.Buffer;
        context.Lookup(uses, source, "buffer", At("bufferViews", i));
        if (view.Meshopt != None) {
            Get(uses, source).IsFallback = true;
            source = Get(document.MeshoptViews, view.Meshopt).Buffer;
            context.Lookup(uses, source, "buffer", At("bufferViews", i).With(MeshoptMember));
        }
        if (usedViews[i]) Get(uses, source).IsRead = true;
    }
    return uses;
}

Bytes ReadBuffer(LoadContext& context, const Buffer& buffer, UriReader& uris, const Bytes* binary, const Place& place) {
    const Resource resource = OpenBuffer(context, buffer, uris, binary, place);
    const std::uint64_t length = buffer.ByteLength.value_or(resource.Data.size());
    if (length > resource.Data.size()) {
        context.Fail("file-truncated", place, "{} is cut short: it has {} of its {} bytes",
                     resource.File.empty() ? "the buffer" : resource.File, resource.Data.size(), length);
    }
    return resource.Data.Slice(0, length);
}

template <class View>
void CheckSpan(const LoadContext& context, const View& view, const std::vector<Bytes>& buffers, const Place& place) {
    const std::size_t size = Get(buffers, view.Buffer).size();
    if (view.ByteOffset > size || view.ByteLength > size - view.ByteOffset) {
        context.Fail("span-out-of-range", place, "{} bytes at offset {} do not fit in buffer {}, which has {}",
                     view.ByteLength, view.ByteOffset, view.Buffer, size);
    }
}

}  // namespace

std::vector<Bytes> ReadBuffers(LoadContext& context, Document& document, UriReader& uris,
                               const std::optional<Bytes>& binary) {
    const std::vector<bool> usedViews = FindUsedViews(document);
    std::vector<BufferUse> uses = FindUses(context, document, usedViews);
    std::vector<Bytes> buffers(document.Buffers.size());
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        const Buffer& buffer = document.Buffers[i];
        const Bytes* chunk = i == 0 && binary ? &*binary : nullptr;
        const bool hasData = !buffer.Uri.Text.empty() || chunk != nullptr;
        uses[i].IsOpen = uses[i].IsRead || (hasData && !uses[i].IsFallback);
        if (uses[i].IsOpen) buffers[i] = ReadBuffer(context, buffer, uris, chunk, At("buffers", i));
    }

    std::vector<int> compressed;
    for (std::size_t i = 0; i < document.BufferViews.size(); ++i) {
        const BufferView& view = document.BufferViews[i];
        const Place place = At("bufferViews", i);
        if (view.Meshopt == None) {
            if (Get(uses, view.Buffer).IsOpen) CheckSpan(context, view, buffers, place);
        } else if (usedViews[i]) {
            CheckSpan(context, Get(document.MeshoptViews, view.Meshopt), buffers, place.With(MeshoptMember));
            compressed.push_back(static_cast<int>(i));
        }
    }
    if (!compressed.empty()) DecodeMeshoptViews(context, document, compressed, buffers);
    return buffers;
}

}  // namespace maquette::formats::gltf
