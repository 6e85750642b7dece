#include "formats/gltf/instances.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/gltf/nodes.hpp"

namespace maquette::formats::gltf {

std::optional<SharedArray<InstanceData>> InstanceReader::Read(const Node& node, const Place& place) {
    const Instancing& instancing = Get(reading_.Document.Instancings, node.Instancing);
    if (instancing.Translation == None && instancing.Rotation == None && instancing.Scale == None &&
        instancing.Others.Count == 0) {
        reading_.Context.Warn("instances-dropped", place, "its instances have no attributes; the mesh is drawn once");
        return std::nullopt;
    }
    const std::uint32_t count = CountInstances(instancing, place);
    reading_.Context.CheckCount(count, place);
    // Each placement pays, because whatever draws the model expands each.
    reading_.Context.Spend(count, sizeof(InstanceData) + sizeof(Matrix), place);
    const auto [entry, isNew] =
        decoded_.try_emplace({instancing.Translation, instancing.Rotation, instancing.Scale, static_cast<int>(count)});
    if (isNew) entry->second = Decode(instancing, count, place);
    if (entry->second.empty()) {
        reading_.Context.Warn("instances-dropped", place, "it has no instance to draw; its mesh was left out");
    }
    return entry->second;
}

std::uint32_t InstanceReader::CountInstances(const Instancing& instancing, const Place& place) const {
    std::optional<std::uint32_t> least;
    std::uint32_t most = 0;
    for (const int accessor : {instancing.Translation, instancing.Rotation, instancing.Scale}) {
        if (accessor == None) continue;
        const std::uint32_t count = reading_.Accessors.Describe(accessor, place).Count;
        least = std::min(least.value_or(count), count);
        most = std::max(most, count);
    }
    if (least && *least != most) {
        reading_.Context.Warn("instances-repaired", place,
                              "the attributes of its instances have from {} to {} values; the first {} are drawn",
                              *least, most, *least);
    }
    for (const Attribute& other : instancing.Others.Of(reading_.Document.Attributes)) {
        const std::uint32_t count = reading_.Accessors.Describe(other.Accessor, place).Count;
        if (!least) least = count;
        reading_.Context.Inform("attribute-ignored", place, "nothing draws its instances' {}, so it was left out",
                                Quote(Get(reading_.Document.OtherAttributeNames, other.Set)));
    }
    return least.value_or(0);
}

std::vector<InstanceData> InstanceReader::Decode(const Instancing& instancing, std::uint32_t count,
                                                 const Place& place) const {
    const auto read = [&](int accessor, Shape shape, std::string_view role) {
        if (accessor == None) return SharedArray<float>();
        return reading_.Accessors.ReadFloats(accessor, shape, role, place, shape == Shape::Vec4);
    };
    const SharedArray<float> translations = read(instancing.Translation, Shape::Vec3, "the instances' TRANSLATION");
    const SharedArray<float> rotations = read(instancing.Rotation, Shape::Vec4, "the instances' ROTATION");
    const SharedArray<float> scales = read(instancing.Scale, Shape::Vec3, "the instances' SCALE");
    const auto getVector = [](const SharedArray<float>& floats, std::size_t i) {
        return Vector3(floats[i * 3], floats[i * 3 + 1], floats[i * 3 + 2]);
    };

    constexpr double quantisation = 0.02;
    std::size_t stretched = 0;
    std::vector<InstanceData> instances;
    instances.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        InstanceData instance;
        if (!translations.empty()) instance.Translation = getVector(translations, i);
        if (!scales.empty()) instance.Scale = getVector(scales, i);
        if (!rotations.empty()) {
            const UnitRotation rotation = NormalizeRotation(std::span<const float, 4>(&rotations[i * 4], 4));
            instance.Rotation = rotation.Rotation;
            if (std::isfinite(rotation.Length) && std::abs(rotation.Length - 1) > quantisation) ++stretched;
        }
        if (AreFinite(std::bit_cast<std::array<float, 10>>(instance))) instances.push_back(instance);
    }
    if (stretched != 0) {
        reading_.Context.Warn("instances-repaired", place, "the rotations of {} instances were normalised", stretched);
    }
    if (instances.size() != count) {
        reading_.Context.Warn("instances-repaired", place, "{} instances hold an infinity or a NaN; they were left out",
                              count - instances.size());
    }
    return instances;
}

}  // namespace maquette::formats::gltf
