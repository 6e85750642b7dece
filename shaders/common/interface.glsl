// What the Vulkan back end gives every program. src/graphics/vulkan/shader_interface.hpp is the other side.
// An effect's constants are at set 0, binding 0, and its textures in set 1.

// Fixed when a pipeline is compiled, so a draw pays only for what it uses.
layout(constant_id = 0) const uint Features = 0;        // The effect's own bits.
layout(constant_id = 1) const uint Deform = 0;          // See pose.glsl.
layout(constant_id = 2) const uint SuppliedInputs = 0;  // A bit for each vertex input that the vertices have.
layout(constant_id = 3) const uint HighFeatures = 0;    // Bits 32 to 63 of the effect's.

// The inputs of the built-in effects, by location. src/effects/stock_inputs.hpp is the other side.
const bool HasNormal = (SuppliedInputs & 0x2u) != 0u;
const bool HasTangent = (SuppliedInputs & 0x4u) != 0u;
const bool HasColor = (SuppliedInputs & 0x20u) != 0u;
const bool HasEightInfluences = (SuppliedInputs & 0x300u) == 0x300u;
