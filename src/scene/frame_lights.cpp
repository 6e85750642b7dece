#include "scene/frame_lights.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace maquette::detail {
namespace {

/// The most irradiance that the light can bring to the box, its cone aside.
float GetStrength(const Light& light, const BoundingBox& bounds) {
    const float intensity = light.Intensity * std::max({light.Color.X, light.Color.Y, light.Color.Z});
    if (light.Kind == LightKind::Directional) return intensity;
    const float squared =
        Vector3::DistanceSquared(light.Position, Vector3::Clamp(light.Position, bounds.Min, bounds.Max));
    return squared < light.Range * light.Range ? intensity / std::max(squared, 1e-6F) : 0;
}

bool IsDark(const Light& light) { return light.Intensity == 0 || light.Color == Vector3::Zero; }

}  // namespace

void FrameLights::Gather(std::span<const std::shared_ptr<Light>> added, ObjectStore& objects,
                         const ViewVolume& volume) {
    entries_.clear();
    choices_.clear();
    choiceNumbers_.Clear();
    directionalsMet_.clear();
    directionalNumbers_.Clear();
    for (const std::shared_ptr<Light>& light : added) Add(*light, volume);

    objects.PoseLightCarriers();
    for (const std::uint32_t slot : objects.GetLightCarriers()) {
        if (objects.IsShown(slot)) AddCarried(objects, slot, volume);
    }
}

void FrameLights::AddCarried(const ObjectStore& objects, std::uint32_t slot, const ViewVolume& volume) {
    const Blueprint& blueprint = objects.GetBlueprint(slot);
    const ModelPose& pose = objects.GetPose(slot);
    for (std::size_t index = 0; index < blueprint.GetLights().size(); ++index) {
        const LightData& carried = blueprint.GetLights()[index];
        const auto bone = static_cast<std::size_t>(carried.Bone);
        if (pose.IsHidden(bone)) continue;
        Light light = carried.Light;
        blueprint.GetProperties().Apply(pose.PropertyValues, static_cast<int>(index), light);
        if (IsDark(light)) continue;
        // It reaches everything, so one for each copy of a model would burn a crowd out.
        if (light.Kind == LightKind::Directional && !MeetDirectional({blueprint.GetAnimations().get(), index}))
            continue;
        Add(light.Transform((pose.Bones[bone] * objects.GetWorld(slot)).ToMatrix()), volume);
    }
}

bool FrameLights::MeetDirectional(const Source& source) {
    const std::size_t hash = std::hash<const void*>()(source.first) + source.second;
    const auto isSource = [&](std::uint32_t known) { return directionalsMet_[known] == source; };
    if (directionalNumbers_.Add(hash, isSource) < directionalsMet_.size()) return false;
    directionalsMet_.push_back(source);
    return true;
}

void FrameLights::Add(const Light& light, const ViewVolume& volume) {
    if (IsDark(light)) return;
    const bool isLocal = light.Kind != LightKind::Directional && std::isfinite(light.Range);
    const Vector3 reach(light.Range);
    if (!isLocal || volume.MaySee({light.Position - reach, light.Position + reach})) entries_.push_back({light});
}

bool FrameLights::CastShadows() const { return std::ranges::any_of(entries_, &Entry::WantsShadow); }

std::uint32_t FrameLights::Choose(const BoundingBox& bounds) {
    if (LightAllAlike()) return 0;
    candidates_.clear();
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        const float strength = GetStrength(entries_[index].Light, bounds);
        if (strength > 0) candidates_.emplace_back(strength, index);
    }
    const auto kept =
        candidates_.begin() + static_cast<std::ptrdiff_t>(std::min(candidates_.size(), LightBlock::MaxLights));
    std::nth_element(candidates_.begin(), kept, candidates_.end(), std::greater<>());

    Choice choice;
    choice.fill(None);
    std::transform(candidates_.begin(), kept, choice.begin(), [](const auto& candidate) { return candidate.second; });
    std::sort(choice.begin(), choice.end());
    std::size_t hash = 0;
    for (const std::uint32_t index : choice) hash = hash * 31 + index;
    const std::uint32_t number =
        choiceNumbers_.Add(hash, [&](std::uint32_t known) { return choices_[known] == choice; });
    if (number == choices_.size()) choices_.push_back(choice);
    return number;
}

void FrameLights::Fill(std::uint32_t choice, LightBlock& block) const {
    block.Count = 0;
    if (LightAllAlike()) {
        for (const Entry& entry : entries_) block.Add(entry.Light, entry.Shadow);
        return;
    }
    for (const std::uint32_t index : choices_[choice]) {
        if (index != None) block.Add(entries_[index].Light, entries_[index].Shadow);
    }
}

}  // namespace maquette::detail
