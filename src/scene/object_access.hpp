#pragma once

#include <cmath>
#include <memory>
#include <string_view>

#include "maquette/scene/object.hpp"
#include "scene/object_store.hpp"

namespace maquette::detail {

/// Makes the scene's handles, and looks inside them.
struct ObjectAccess {
    /// Throws InvalidOperationException if the object is null or was removed.
    static ObjectStore& GetStore(const Object& object) {
        if (!IsLive(object)) RefuseUse(object);
        return GetLiveStore(object);
    }
    static ObjectStore& GetLiveStore(const Object& object) { return *object.store_; }
    static bool IsLive(const Object& object) {
        return object.store_ && object.store_->GetGeneration(object.slot_) == object.generation_;
    }
    static std::uint32_t GetSlot(const Object& object) { return object.slot_; }

    static Object MakeObject(std::shared_ptr<ObjectStore> store, std::uint32_t slot);
    static ObjectBone MakeBone(Object object, int index);
    static ObjectMesh MakeMesh(Object object, int index);

private:
    [[noreturn]] static void RefuseUse(const Object& object);
};

/// Whether it is finite and has no projection.
inline bool CanPlace(const Matrix& matrix) {
    // Zero times a number is zero, unless the number is infinite or NaN.
    const AffineMatrix affine = AffineMatrix::FromMatrix(matrix);
    return affine.X * 0 + affine.Y * 0 + affine.Z * 0 == Vector4() && IsAffine(matrix);
}

/// Throws the ArgumentException for a matrix that cannot place `subject`.
[[noreturn]] void RefusePlace(const Matrix& matrix, std::string_view subject);

}  // namespace maquette::detail
