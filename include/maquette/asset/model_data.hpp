#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "maquette/asset/camera_data.hpp"
#include "maquette/asset/clip_data.hpp"
#include "maquette/asset/geometry_data.hpp"
#include "maquette/asset/image.hpp"
#include "maquette/asset/light_data.hpp"
#include "maquette/asset/material_data.hpp"
#include "maquette/core/report.hpp"
#include "maquette/core/shared_array.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

/// A node of the hierarchy, at rest, relative to its parent.
struct BoneData {
    std::string Name;
    int Parent = -1;      ///< An earlier bone, or -1.
    int SourceNode = -1;  ///< The index of the glTF node that it came from, or -1.
    Vector3 Translation;
    Quaternion Rotation{0, 0, 0, 1};
    Vector3 Scale{1, 1, 1};
    /// The exact transform of a bone that the file gives as a matrix, which may shear. The three fields above are
    /// then its nearest decomposition, and take over only if a clip animates the bone.
    std::optional<Matrix> ExactTransform;
    bool Visible = true;  ///< If not, the meshes and lights on it and on all its descendants are hidden.
    TagValue Tags;

    /// The exact transform if there is one, else scale, then rotation, then translation.
    Matrix GetTransform() const;
};

/// One copy of an instanced mesh, relative to the mesh's bone.
struct InstanceData {
    Vector3 Translation;
    Quaternion Rotation{0, 0, 0, 1};
    Vector3 Scale{1, 1, 1};

    /// Scale, then rotation, then translation.
    Matrix GetTransform() const;
};

/// One placement of some parts. A mesh that a file places twice is two of these with the same range of parts.
struct MeshData {
    std::string Name;
    int Bone = 0;   ///< The bone that it hangs on: the root, if it is skinned.
    int Skin = -1;  ///< An index into ModelData::Skins, or -1. With a skin, every part's vertices are skinned.
    std::uint32_t FirstPart = 0;  ///< Its parts are a range of ModelData::Parts.
    std::uint32_t PartCount = 0;
    /// At rest. Each part has this many morph targets, or none.
    std::vector<float> MorphWeights;
    std::vector<std::string> MorphTargetNames;  ///< Empty, or one for each weight.
    /// If there are any, the mesh is drawn once for each, and not at the bone itself. A skinned mesh has none.
    SharedArray<InstanceData> Instances;
    /// The bone whose visibility it follows, if that is not Bone: the one that placed a skinned mesh. Else -1.
    int VisibilityBone = -1;
    bool HasParentBone = true;             ///< False where the file names none. Bone is then 0.
    std::optional<BoundingSphere> Sphere;  ///< In mesh space, if the file stores one. Otherwise it is computed.
    TagValue Tags;
};

/// What a part is drawn with under a variant.
struct VariantPart {
    int Part = 0;      ///< An index into ModelData::Parts.
    int Material = 0;  ///< An index into ModelData::Materials.
    /// An index into ModelData::VertexSets, or -1 for the part's own. It has the count, skinning and number of morph
    /// targets of the part's own.
    int Vertices = -1;

    bool operator==(const VariantPart&) const = default;
};

/// A named choice of materials. A part that it does not list has its default.
struct VariantData {
    std::string Name;
    std::vector<VariantPart> Parts;  ///< In the order of the parts, each at most once.

    bool operator==(const VariantData&) const = default;
};

/// A skinned vertex goes to model space by the weighted sum of InverseBindMatrices[j] * absolute(Joints[j]).
struct SkinData {
    std::string Name;
    std::vector<int> Joints;                  ///< Indices into ModelData::Bones.
    SharedArray<Matrix> InverseBindMatrices;  ///< One for each joint.
};

/// The one description of a model, whatever its format, with nothing of the GPU in it. Copying it shares the bulk data.
struct ModelData {
    std::string File;    ///< What messages call it.
    std::string Format;  ///< What it was read from, such as "gltf". For people: nothing depends on it.

    std::vector<BoneData> Bones;  ///< At least one; parents come first.
    int Root = 0;                 ///< An index into Bones.
    std::vector<MeshData> Meshes;
    std::vector<PartData> Parts;
    std::vector<VertexData> VertexSets;
    std::vector<IndexData> IndexSets;
    std::vector<MaterialData> Materials;
    std::vector<ImageData> Images;
    std::vector<SkinData> Skins;
    std::vector<ClipData> Clips;
    std::vector<CameraData> Cameras;
    std::vector<LightData> Lights;
    std::vector<VariantData> Variants;
    TagValue Tags;
    /// The names of the scenes that LoadOptions::Scene could choose from, and the index of the one that this is, or -1.
    std::vector<std::string> SceneNames;
    int Scene = -1;
    maquette::Report Report;

    /// Checks all that the comments on these types promise, so that code which reads them needs no checks of its own.
    /// LoadModelData returns only data that passes. Throws ContentLoadException.
    void Validate() const;

    /// Multiplies every length, and nothing else. The data must be valid. Throws ArgumentOutOfRangeException, and
    /// changes nothing, unless `factor` is finite and above 0 and the lengths stay finite.
    void ScaleLengths(float factor);

    /// Replaces each part's levels of detail with up to `count` new ones; a part that cannot be simplified gets fewer.
    /// The data must be valid. Throws ArgumentOutOfRangeException, and changes nothing, unless `count` is from 0 to 16.
    void GenerateLevels(int count);
};

}  // namespace maquette
