#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "scene_workload.hpp"

namespace maquette::bench {

/// The field as OpenSceneGraph holds it: a transform for each object, over a geode that its kind shares.
class OsgField {
public:
    enum class Layout : std::uint8_t { Flat, Octree };

    OsgField(const Field& field, Layout layout);
    OsgField(const OsgField&) = delete;
    OsgField& operator=(const OsgField&) = delete;
    ~OsgField();

    /// Shifts every object from its place in the field.
    void Move(const Vector3& drift);
    /// Runs the update and cull traversals. Nothing is drawn.
    void RunFrame();
    /// Of the last frame.
    FieldCounts GetCounts() const;
    /// The middle of an object's bounds.
    Vector3 GetPlace(std::size_t index) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace maquette::bench
