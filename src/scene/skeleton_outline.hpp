#pragma once

#include <vector>

#include "maquette/graphics/vertex_types.hpp"
#include "scene/object_store.hpp"

namespace maquette::detail {

/// Turns an object's posed bones into lines. It keeps its memory from call to call.
class SkeletonOutline {
public:
    /// Adds two vertices for each line, in the world.
    void Add(ObjectStore& objects, std::uint32_t slot, Color color, std::vector<VertexPositionColor>& lines);

private:
    struct Joint {
        Vector3 Position;
        bool IsShown = false;
        int Parent = -1;           ///< The nearest ancestor that is shown.
        bool IsInBody = false;     ///< Whether it or an ancestor moves skinned vertices.
        bool CarriesBody = false;  ///< Whether it or a descendant does.
    };

    /// Shows only the joints of skins, if there are any, and returns whether there are.
    bool ChooseJoints(const Blueprint& blueprint);
    void FindBody(const Blueprint& blueprint);

    std::vector<Joint> joints_;  // By place in ModelPose::Bones.
};

}  // namespace maquette::detail
