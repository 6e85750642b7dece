#pragma once

#include <string_view>

#include "formats/cnj/write/export.hpp"

// What each model document holds beside its meshes.
namespace maquette::formats::cnj {

/// Returns the new bone's index.
int AddBoneEntry(Export& output, JsonLines& bones, std::string_view name, int parent, const Matrix& transform);

/// The model's bones, from Export::FirstBone.
JsonLines ListBones(Export& output);

/// Up to three directional lights: the model's, else those of its stock effects.
JsonLines ListLights(Export& output);

JsonOutput ListCameras(Export& output);

/// Reports the hidden bones, tags, names and spheres, for which CNJ has no place.
void ReportSceneLosses(Export& output);

}  // namespace maquette::formats::cnj
