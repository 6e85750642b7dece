#pragma once

// XNA's value types. An overload that ends in `result` is XNA's `out` form of the one that returns it.

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/bounding_frustum.hpp"
#include "maquette/math/bounding_sphere.hpp"
#include "maquette/math/color.hpp"
#include "maquette/math/containment.hpp"
#include "maquette/math/curve.hpp"
#include "maquette/math/math_helper.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/packed_vector.hpp"
#include "maquette/math/plane.hpp"
#include "maquette/math/point.hpp"
#include "maquette/math/quaternion.hpp"
#include "maquette/math/ray.hpp"
#include "maquette/math/rectangle.hpp"
#include "maquette/math/vector2.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"
