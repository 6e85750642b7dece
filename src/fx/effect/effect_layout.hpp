#pragma once

// What the shader generator is given besides the tree.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/syntax/tree.hpp"

namespace maquette::fx {

enum class GlobalRole : std::uint8_t {
    Uniform,  ///< Numbers, or structs of them, in the block of constants. Its `const` and initialiser are dealt with.
    Static,   ///< The shader's own. A static texture or sampler is an alias of what initialises it.
    Texture,
    Sampler,
    Other,  ///< A string, a shader or a state object, which no shader can read.
};

struct GlobalLayout {
    GlobalRole Role = GlobalRole::Other;
    int Parameter = -1;  ///< For a Uniform or a Texture, an index into EffectLayout::Parameters.
    /// For a Sampler, one for each element. Register is -1 unless it was given, and Shape is what its type says, else
    /// its texture's, else Flat: the generator settles both by use. Texture is always set; `T.Sample(S, ...)` takes a
    /// copy of S with T in its place.
    std::vector<Sampler> Samplers;
};

/// The block of constants holds the Uniform globals in the order of the source, used or not, by the std140 rules. Every
/// number takes four bytes, and a float1 is a scalar. A floatRxC is an array of C vectors of R numbers, or with
/// Modifiers::RowMajor (a member has its own) of R vectors of C. `register(cn)` and `packoffset` move nothing.
struct EffectLayout {
    std::vector<Parameter> Parameters;
    std::vector<std::byte> Constants;   ///< A multiple of 16 bytes, and not empty.
    std::vector<GlobalLayout> Globals;  ///< One for each of Tree::Globals.
    /// If some pass has no vertex shader, the index in Tree::Globals of a Uniform float4x4 that the compiler added.
    /// The vertex shader that such a pass is given returns mul(position, it).
    int DefaultTransform = -1;
};

/// The two shaders of a pass. Each is an ExpressionKind::Compile or null, and at least one is there. Text names some
/// function with a body, perhaps overloaded. The Operands, for its `uniform` parameters, are unchecked: they may read
/// any global, and may name samplers and textures.
struct ShaderCalls {
    const Expression* Vertex = nullptr;
    const Expression* Pixel = nullptr;
    Location At;  ///< The pass.
};

}  // namespace maquette::fx
