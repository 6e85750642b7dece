#include "formats/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <utility>

namespace maquette::formats::gltf {
namespace {

/// The densest coding spends two bits on sixteen bytes.
constexpr std::uint64_t MaxCompressionRatio = 64;

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using Filter = void (*)(void*, std::size_t, std::size_t);

struct Job {
    const MeshoptView* View = nullptr;
    formats::Place Place;
    Decoder Decode = nullptr;
    Filter Unfilter = nullptr;
    std::vector<std::byte> Output;
    bool IsDamaged = false;
};

// The library asserts what these two functions check.
Decoder ChooseDecoder(const LoadContext& context, const MeshoptView& view, const Place& place) {
    const std::uint32_t stride = view.ByteStride;
    const bool isIndex = stride == 2 || stride == 4;
    if (view.Mode == "ATTRIBUTES" && stride != 0 && stride % 4 == 0 && stride <= 256) return meshopt_decodeVertexBuffer;
    if (view.Mode == "TRIANGLES" && isIndex && view.Count % 3 == 0) return meshopt_decodeIndexBuffer;
    if (view.Mode == "INDICES" && isIndex) return meshopt_decodeIndexSequence;
    context.Fail("property-invalid", place, "there is no mode {} for {} elements of {} bytes", Quote(view.Mode),
                 view.Count, stride);
}

Filter ChooseFilter(const LoadContext& context, const MeshoptView& view, const Place& place) {
    if (view.Filter == "NONE") return nullptr;
    const std::uint32_t stride = view.ByteStride;
    if (view.Mode == "ATTRIBUTES") {
        if (view.Filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
        if (view.Filter == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
        if (view.Filter == "EXPONENTIAL") return meshopt_decodeFilterExp;
    }
    context.Fail("property-invalid", place, "there is no filter {} for {} of {} bytes", Quote(view.Filter), view.Mode,
                 stride);
}

[[noreturn]] void FailDamaged(const LoadContext& context, const Job& job) {
    context.Fail("compression-invalid", job.Place, "its {} bytes are damaged, or do not hold {} elements of {} bytes",
                 job.View->ByteLength, job.View->Count, job.View->ByteStride);
}

Job Plan(LoadContext& context, const Document& document, int index) {
    const BufferView& parent = Get(document.BufferViews, index);
    const MeshoptView& view = Get(document.MeshoptViews, parent.Meshopt);
    const Place place = At("bufferViews", index).With(MeshoptMember);
    Job job{&view, place, ChooseDecoder(context, view, place), ChooseFilter(context, view, place)};
    const std::uint64_t size = std::uint64_t{view.Count} * view.ByteStride;
    if (parent.ByteLength > size) {
        context.Fail("span-out-of-range", place, "it decodes to {} bytes, but its buffer view has {}", size,
                     parent.ByteLength);
    }
    if (size / MaxCompressionRatio > view.ByteLength) FailDamaged(context, job);
    context.Spend(view.Count, view.ByteStride, place);
    return job;
}

void Run(Job& job, const std::vector<Bytes>& buffers) {
    const MeshoptView& view = *job.View;
    if (view.Count == 0) return;
    const auto* input = reinterpret_cast<const unsigned char*>(Get(buffers, view.Buffer).data()) + view.ByteOffset;
    job.Output.resize(std::size_t{view.Count} * view.ByteStride);
    job.IsDamaged = job.Decode(job.Output.data(), view.Count, view.ByteStride, input, view.ByteLength) != 0;
    if (!job.IsDamaged && job.Unfilter != nullptr) job.Unfilter(job.Output.data(), view.Count, view.ByteStride);
}

}  // namespace

void DecodeMeshoptViews(LoadContext& context, Document& document, std::span<const int> views,
                        std::vector<Bytes>& buffers) {
    std::vector<Job> jobs;
    jobs.reserve(views.size());
    for (const int view : views) jobs.push_back(Plan(context, document, view));
    context.GetExecutor().ParallelFor(jobs.size(), 1, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) Run(jobs[i], buffers);
    });

    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (jobs[i].IsDamaged) FailDamaged(context, jobs[i]);
        BufferView& view = Get(document.BufferViews, views[i]);
        view.Buffer = static_cast<int>(buffers.size());
        view.ByteOffset = 0;
        buffers.emplace_back(std::move(jobs[i].Output));
    }
}

}  // namespace maquette::formats::gltf
