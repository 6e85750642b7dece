// How a filled RenderQueue is put in the order of drawing.

#include <algorithm>
#include <utility>

#include "scene/render_queue.hpp"

namespace maquette::detail {
namespace {

/// Pipeline, material and mesh, which `rank` holds, then what varies from frame to frame. A field that overflows its
/// bits only costs changes of state.
std::uint64_t PackRunOrder(std::uint64_t rank, const RenderQueue::Batch& batch) {
    return rank << 38 | std::uint64_t{batch.MaterialPose & 0xFFFF} << 22 | std::uint64_t{batch.Lights & 0xFFFF} << 6 |
           std::uint64_t{batch.Level} << 1 | (batch.Mirrored ? 1U : 0U);
}

}  // namespace

void RenderQueue::Sort(const Viewer& viewer) {
    SelectBlendedBehind();
    for (std::size_t index = 0; index < StageCount; ++index) {
        const auto stage = static_cast<Stage>(index);
        std::vector<Key>& keys = keys_[index];
        if (keys.size() > 1) {
            sorter_(keys.data(), keys.size(), hwy::SortAscending());
            if (IsBackToFront(stage)) GroupLayers(keys, viewer.View * *viewer.Projection);
        }
        FindRuns(stage);
    }
}

void RenderQueue::SelectBlendedBehind() {
    // One in front of all glass would be seen twice: in the glass, and over it. Nearer parts have greater keys.
    Key nearest = 0;
    for (const Key key : GetKeys(Stage::Refractive)) nearest = std::max(nearest, key >> ItemBits);
    for (const Key key : GetKeys(Stage::Blended)) {
        if (key >> ItemBits < nearest) keys_[static_cast<std::size_t>(Stage::BlendedBehind)].push_back(key);
    }
}

void RenderQueue::GroupLayers(std::vector<Key>& keys, const Matrix& viewProjection) {
    const auto differ = [this](Key left, Key right) { return GetItem(left).Batch != GetItem(right).Batch; };
    if (!rules_.Instances || std::ranges::adjacent_find(keys, differ) == keys.end()) return;

    layers_.Begin(batches_.size(), viewProjection);
    keysByDepth_ = keys;
    for (std::size_t place = 0; place < keys.size(); ++place) {
        const Item& item = GetItem(keys[place]);
        keys[place] = Key{layers_.Place(item.Batch, recordBounds_[item.Record])} << 32 | place;
    }
    sorter_(keys.data(), keys.size(), hwy::SortAscending());
    for (Key& key : keys) key = keysByDepth_[static_cast<std::uint32_t>(key)];
}

void RenderQueue::FindRuns(Stage stage) {
    const std::span<const Key> keys = GetKeys(stage);
    const std::size_t longest = rules_.Instances ? rules_.BindingBytes / sizeof(backend::InstanceRecord) : 1;
    std::vector<Run>& runs = runs_[static_cast<std::size_t>(stage)];
    runs.clear();
    for (std::uint32_t first = 0, last = 0; first < keys.size(); first = last) {
        const std::uint32_t number = GetItem(keys[first]).Batch;
        while (last < keys.size() && last - first < longest && GetItem(keys[last]).Batch == number) ++last;
        const Batch& batch = batches_[number];
        runs.push_back({PackRunOrder(objects_->GetAppearances().GetRank(batch.Kind), batch), first, last - first});
    }
    if (!IsBackToFront(stage))
        std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.Order, run.First); });
}

}  // namespace maquette::detail
