#pragma once

namespace maquette {

struct BoundingBox;
class BoundingFrustum;
struct BoundingSphere;
struct Plane;
struct Ray;

/// How much of another shape a volume holds: none, all or a part.
enum class ContainmentType { Disjoint, Contains, Intersects };

/// Where a volume lies. Front is the side that the plane's normal points to.
enum class PlaneIntersectionType { Front, Back, Intersecting };

}  // namespace maquette
