#include "formats/gltf/references.hpp"

namespace maquette::formats::gltf {
namespace {

void CheckPrimitiveReferences(const LoadContext& context, const Document& document, const Primitive& primitive,
                              const Place& place) {
    const auto checkAccessor = [&](int accessor) {
        if (accessor != None) context.Lookup(document.Accessors, accessor, "accessor", place);
    };
    const auto checkAttributes = [&](const Range& attributes) {
        for (const Attribute& attribute : attributes.Of(document.Attributes)) checkAccessor(attribute.Accessor);
    };
    checkAttributes(primitive.Attributes);
    for (const Range& target : primitive.Targets.Of(document.Targets)) checkAttributes(target);
    checkAccessor(primitive.Indices);
    if (primitive.Material != None) context.Lookup(document.Materials, primitive.Material, "material", place);
    for (const VariantMapping& mapping : primitive.Mappings.Of(document.VariantMappings)) {
        context.Lookup(document.Materials, mapping.Material, "variant material", place);
        for (const int variant : mapping.Variants.Of(document.VariantLists)) {
            context.Lookup(document.VariantNames, variant, "variant", place);
        }
    }
}

void CheckInstanceReferences(const LoadContext& context, const Document& document, const Instancing& instancing,
                             const Place& place) {
    for (const int accessor : {instancing.Translation, instancing.Rotation, instancing.Scale}) {
        if (accessor != None) context.Lookup(document.Accessors, accessor, "accessor", place);
    }
    for (const Attribute& other : instancing.Others.Of(document.Attributes)) {
        context.Lookup(document.Accessors, other.Accessor, "accessor", place);
    }
}

}  // namespace

void CheckReferences(const LoadContext& context, const Document& document) {
    for (std::size_t mesh = 0; mesh < document.Meshes.size(); ++mesh) {
        std::int64_t index = 0;
        for (const Primitive& primitive : document.Meshes[mesh].Primitives.Of(document.Primitives)) {
            CheckPrimitiveReferences(context, document, primitive, At("meshes", mesh).With("primitives", index++));
        }
    }
    for (std::size_t node = 0; !document.Instancings.empty() && node < document.Nodes.size(); ++node) {
        const int instancing = document.Nodes[node].Instancing;
        if (instancing == None) continue;
        CheckInstanceReferences(context, document, Get(document.Instancings, instancing), At("nodes", node));
    }
    for (std::size_t skin = 0; skin < document.Skins.size(); ++skin) {
        const int skeleton = document.Skins[skin].Skeleton;
        if (skeleton != None) context.Lookup(document.Nodes, skeleton, "node", At("skins", skin).With("skeleton"));
    }
    for (std::size_t animation = 0; animation < document.Animations.size(); ++animation) {
        std::int64_t index = 0;
        for (const AnimationSampler& sampler : document.Animations[animation].Samplers) {
            const Place place = At("animations", animation).With("samplers", index++);
            for (const int accessor : {sampler.Input, sampler.Output}) {
                if (accessor != None) context.Lookup(document.Accessors, accessor, "accessor", place);
            }
        }
    }
}

}  // namespace maquette::formats::gltf
