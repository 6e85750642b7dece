#include <memory>
#include <utility>

#include "model/model_graph.hpp"

namespace maquette {
namespace {

/// Objects and threads share the set that the model has now, so the change is made to a copy.
template <class Change>
void ChangeAnimations(detail::ModelGraph& graph, const Change& change) {
    auto animations = std::make_shared<AnimationSet>(*graph.Animations);
    change(*animations);
    if (graph.LendsClips) graph.FormerAnimations.push_back(graph.Animations);
    graph.Animations = std::move(animations);
    ++graph.Revision;
}

}  // namespace

int Model::AddClip(const ClipData& clip) {
    int index = 0;
    ChangeAnimations(GetState(), [&](AnimationSet& animations) { index = animations.AddClip(clip); });
    return index;
}

Report Model::AddClips(const ModelData& source, const AddClipsOptions& options) {
    Report report;
    ChangeAnimations(GetState(), [&](AnimationSet& animations) { report = animations.AddClips(source, options); });
    return report;
}

void Model::SetEvents(NameOrIndex clip, std::vector<ClipEvent> events) {
    ChangeAnimations(GetState(), [&](AnimationSet& animations) { animations.SetEvents(clip, std::move(events)); });
}

}  // namespace maquette
