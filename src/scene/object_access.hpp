#pragma once

#include <memory>
#include <string_view>

#include "animation/affine_checks.hpp"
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

/// Throws the ArgumentException for a matrix that cannot place `subject`.
[[noreturn]] void RefusePlace(const Matrix& matrix, std::string_view subject);

}  // namespace maquette::detail
