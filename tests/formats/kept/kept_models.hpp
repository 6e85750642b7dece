#pragma once

// What the files in this folder hold. They stand for those that users keep: never write one again, and add another
// for what a format gains. Each model has only what its format holds exactly.

#include "maquette/asset/model_data.hpp"

namespace maquette::test {

/// compressed.cnb: MakeEveryFeature, with levels of detail.
ModelData MakeKeptCompressed();

/// skinned.cnj: a skin, morphs, clips of both, every PBR key, a variant, a light and a camera.
ModelData MakeKeptSkinned();

/// rigid.cnj: the stock effects, in entries and in documents, a mesh of several parts, lines, and a clip of bones.
ModelData MakeKeptRigid();

/// skinned.glb: MakeKeptSkinned, with the names, tags, material layers and channels that only glTF holds.
ModelData MakeKeptGltf();

}  // namespace maquette::test
