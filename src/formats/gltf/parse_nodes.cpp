#include "formats/gltf/parse_nodes.hpp"

#include "formats/gltf/json_fields.hpp"

namespace maquette::formats::gltf {
namespace {

Range ReadMatrix(JsonValue& json, Document& document) {
    const Range range{static_cast<std::uint32_t>(document.Numbers.size()), 16};
    document.Numbers.resize(document.Numbers.size() + range.Count);
    json.GetFloats(std::span(document.Numbers).last(range.Count));
    return range;
}

Range ReadNodeList(JsonValue& json, Document& document) { return Append<ReadIndex>(json, document.NodeLists); }

void ReadInstanceAttributes(JsonValue& json, Instancing& instancing, Document& document) {
    instancing.Others = {static_cast<std::uint32_t>(document.Attributes.size()), 0};
    VisitMembers(json, [&](Key key, JsonValue& value) {
        if (key == "TRANSLATION") return Set(instancing.Translation, value.GetIndexOrNone());
        if (key == "ROTATION") return Set(instancing.Rotation, value.GetIndexOrNone());
        if (key == "SCALE") return Set(instancing.Scale, value.GetIndexOrNone());
        document.Attributes.push_back(
            {Semantic::Other, static_cast<int>(document.OtherAttributeNames.size()), value.GetIndex()});
        document.OtherAttributeNames.emplace_back(key);
        ++instancing.Others.Count;
    });
}

void ReadInstancing(JsonValue& json, Node& node, Document& document) {
    node.Instancing = static_cast<int>(document.Instancings.size());
    Instancing& instancing = document.Instancings.emplace_back();
    VisitMember(json, "attributes", [&](JsonValue& value) { ReadInstanceAttributes(value, instancing, document); });
}

void ReadNodeExtensions(JsonValue& json, Node& node, Document& document) {
    const auto readLight = [&](JsonValue& value) { node.Light = value.GetIndexOrNone(); };
    const auto readVisible = [&](JsonValue& value) { node.Visible = value.GetBool(); };
    VisitMembers(json, [&](Key key, JsonValue& value) {
        if (key == "KHR_lights_punctual") return VisitMember(value, "light", readLight);
        if (key == "KHR_node_visibility") return VisitMember(value, "visible", readVisible);
        if (key == "EXT_mesh_gpu_instancing") return ReadInstancing(value, node, document);
        value.Skip();
    });
}

void ReadTargetExtensions(JsonValue& json, AnimationChannel& channel, Document& document) {
    VisitMember(json, "KHR_animation_pointer", [&](JsonValue& extension) {
        channel.Pointer = static_cast<int>(document.Pointers.size());
        std::string& pointer = document.Pointers.emplace_back();
        VisitMember(extension, "pointer", [&](JsonValue& value) { pointer = value.GetString(); });
    });
}

void ReadChannelTarget(JsonValue& json, AnimationChannel& channel, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "node") return Set(channel.Node, value.GetIndexOrNone());
        if (key == "path") return Set(channel.Path, value.GetString());
        if (key == "extensions") return ReadTargetExtensions(value, channel, document);
        value.Skip();
    });
}

void ReadChannel(JsonValue& json, AnimationChannel& channel, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "sampler") return Set(channel.Sampler, value.GetIndex());
        if (key == "target") return ReadChannelTarget(value, channel, document);
        value.Skip();
    });
}

void ReadAnimationSampler(JsonValue& json, AnimationSampler& sampler) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "input") return Set(sampler.Input, value.GetIndex());
        if (key == "output") return Set(sampler.Output, value.GetIndex());
        if (key == "interpolation") return Set(sampler.Interpolation, value.GetString());
        value.Skip();
    });
}

}  // namespace

void ParseNode(JsonValue& json, Node& node, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(node.Name, value.GetText());
        if (key == "mesh") return Set(node.Mesh, value.GetIndex());
        if (key == "translation") return value.GetFloats(node.Translation);
        if (key == "rotation") return value.GetFloats(node.Rotation);
        if (key == "scale") return value.GetFloats(node.Scale);
        if (key == "matrix") return Set(node.Matrix, ReadMatrix(value, document));
        if (key == "children") return Set(node.Children, ReadNodeList(value, document));
        if (key == "skin") return Set(node.Skin, value.GetIndexOrNone());
        if (key == "camera") return Set(node.Camera, value.GetIndexOrNone());
        if (key == "weights") return Set(node.Weights, ReadNumbers(value, document));
        if (key == "extensions") return ReadNodeExtensions(value, node, document);
        if (key == "extras") return ReadExtras(value, node.Extras, document);
        value.Skip();
    });
}

void ParseScene(JsonValue& json, Scene& scene, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(scene.Name, value.GetText());
        if (key == "extras") return ReadExtras(value, scene.Extras, document);
        if (key == "nodes") return Set(scene.Nodes, ReadNodeList(value, document));
        value.Skip();
    });
}

void ParseSkin(JsonValue& json, Skin& skin, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(skin.Name, value.GetText());
        if (key == "joints") return Set(skin.Joints, ReadNodeList(value, document));
        if (key == "inverseBindMatrices") return Set(skin.InverseBindMatrices, value.GetIndex());
        if (key == "skeleton") return Set(skin.Skeleton, value.GetIndexOrNone());
        value.Skip();
    });
}

void ParseAnimation(JsonValue& json, Animation& animation, Document& document) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(animation.Name, value.GetText());
        if (key == "channels") return ReadList<ReadChannel>(value, animation.Channels, document);
        if (key == "samplers") return ReadList<ReadAnimationSampler>(value, animation.Samplers);
        value.Skip();
    });
}

}  // namespace maquette::formats::gltf
