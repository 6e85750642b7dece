#pragma once

#include <string>

#include "formats/cnj/description.hpp"

namespace maquette::formats::cnj {

/// Returns its index.
int AddBone(LoadContext& context, ModelData& model, std::string name, int parent, const Matrix& transform);

/// Adds the bones that the file lists.
void AddBones(LoadContext& context, const ModelDescription& description, ModelData& model);

/// Adds the skin. Its joints are the bones that the skeleton names if those fit it, and else new ones. In the file a
/// skinned mesh is also moved by the bone that it hangs on, so new joints go under that bone, and the meshes to the
/// root.
void AddSkin(LoadContext& context, const SkeletonDescription& skeleton, ModelData& model);

}  // namespace maquette::formats::cnj
