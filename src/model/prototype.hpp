#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/blueprint.hpp"
#include "model/model_graph.hpp"

namespace maquette::detail {

class AnimatedMaterial;

/// When in a frame a part is drawn.
enum class Stage : std::uint8_t {
    Opaque,
    CaughtShadows,
    Refractive,
    Blended,
    BlendedBehind,  ///< No part's own: those of Blended that a refracting part may show.
};
inline constexpr std::size_t StageCount = 5;

Stage GetStage(const EffectState& effect);
bool CastsShadows(const PartGeometry& geometry, const EffectState& effect);

/// What a scene spawns: a model's blueprint, with copies of its effects as they stood at one moment.
struct Prototype {
    /// Parts with the same geometry, effect and deformation, which can be drawn together wherever they are placed.
    struct DrawKind {
        PartGeometry Geometry;
        std::shared_ptr<EffectState> Effect;
        std::shared_ptr<EffectState> KeptMaterial;  ///< As the part's. May be null.
        /// KeptMaterial if there is one, else Effect, as clips change it. Null if none does.
        std::shared_ptr<AnimatedMaterial> Animated;
        bool Skinned = false;
        // These two are as the effect is at rest.
        detail::Stage Stage = detail::Stage::Opaque;
        bool CastsShadows = false;
        std::uint64_t EffectRevision = 0;  ///< As of those two. Reloading an .fx file changes even a scene's copy.
        int Material = -1;                 ///< In the ModelData, by which clips know it.

        /// Brings Stage, CastsShadows and EffectRevision up to date.
        void ReadEffect();
    };
    struct Source {
        std::shared_ptr<const EffectState> Effect;
        std::uint64_t Revision = 0;
        const EffectState* Copy = nullptr;
    };
    struct Choice {
        int Variant;
        std::uint32_t Kind;
    };

    /// Of a drawn part, by its place in PartKinds, under one of Variants or -1.
    const DrawKind& GetKind(std::size_t part, int variant) const;

    std::shared_ptr<const detail::Blueprint> Blueprint;
    std::vector<DrawKind> Kinds;  ///< Under any variant.
    /// The kinds of mesh m's drawn parts are PartKinds[MeshStarts[m]] up to PartKinds[MeshStarts[m + 1]].
    std::vector<std::uint32_t> PartKinds;
    std::vector<std::uint32_t> MeshStarts;
    std::vector<std::uint32_t> PartIndices;  ///< Beside PartKinds: each one's index among all its mesh's parts.
    /// Without skins, a palette that the program gave an effect is part of how the model looks.
    bool KeepsPalettes = false;

    std::vector<std::string> Variants;
    int Variant = -1;  ///< That of PartKinds.
    /// For each part, nothing, or its default and then the variants that list it, in order. Empty without variants.
    std::vector<std::vector<Choice>> PartChoices;

    // What it was made from.
    std::uint64_t GraphRevision = 0;
    std::vector<Source> Sources;
};

/// The same prototype each time for a variant, until the model's parts or effects change. Safe on any thread that only
/// reads them.
std::shared_ptr<const Prototype> GetPrototype(ModelGraph& graph);

}  // namespace maquette::detail
