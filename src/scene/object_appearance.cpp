// The tags, variant and effect of an Object and its meshes.

#include "core/name_lookup.hpp"
#include "maquette/scene/object.hpp"
#include "scene/appearances.hpp"
#include "scene/object_access.hpp"

namespace maquette {
namespace {

using detail::Appearances;
using detail::ObjectAccess;

/// Calls a method of the scene's Appearances for the object.
template <class Method, class... Arguments>
auto AskAppearances(const Object& object, Method method, const Arguments&... arguments) {
    detail::ObjectStore& store = ObjectAccess::GetStore(object);
    return (store.GetAppearances().*method)(store.GetSubject(ObjectAccess::GetSlot(object)), arguments...);
}

Appearances::Mesh GetTagOwner(const ObjectMesh& mesh) { return static_cast<std::size_t>(mesh.GetIndex()); }

}  // namespace

TagValue Object::GetTag(std::string_view name) const {
    return AskAppearances(*this, &Appearances::GetTag, std::nullopt, name);
}

std::vector<Tag> Object::GetTags() const { return AskAppearances(*this, &Appearances::GetTags, std::nullopt); }

void Object::SetTag(std::string_view name, const TagValue& value) {
    AskAppearances(*this, &Appearances::SetTag, std::nullopt, name, value);
}

void Object::SetTag(std::string_view name, const Texture& texture) { SetTag(name, TagValue::FromObject(texture)); }

bool Object::RemoveTag(std::string_view name) {
    return AskAppearances(*this, &Appearances::RemoveTag, std::nullopt, name);
}

int Object::GetVariant() const { return AskAppearances(*this, &Appearances::GetVariant); }

void Object::SetVariant(int variant) { AskAppearances(*this, &Appearances::SetVariant, variant); }

void Object::SetVariant(std::string_view name) {
    const Appearances::Subject subject = ObjectAccess::GetStore(*this).GetSubject(ObjectAccess::GetSlot(*this));
    SetVariant(detail::FindByName(subject.Prototype.Variants, name, "variant"));
}

void Object::SetEffect(const Effect& effect) {
    const detail::DeviceState& device = detail::Access::Get(ObjectAccess::GetStore(*this).GetDevice());
    const detail::EffectState* state = effect ? &detail::Access::Get(effect) : nullptr;
    if (state != nullptr && state->GetDevice().Backend != device.Backend) {
        throw ArgumentException(fmt::format("{} is of another GraphicsDevice than the object's scene.", state->Name));
    }
    AskAppearances(*this, &Appearances::SetEffect, state);
}

std::string Object::GetTechnique() const { return AskAppearances(*this, &Appearances::GetTechnique); }

void Object::SetTechnique(std::string_view name) { AskAppearances(*this, &Appearances::SetTechnique, name); }

TagValue ObjectMesh::GetTag(std::string_view name) const {
    return AskAppearances(object_, &Appearances::GetTag, GetTagOwner(*this), name);
}

std::vector<Tag> ObjectMesh::GetTags() const {
    return AskAppearances(object_, &Appearances::GetTags, GetTagOwner(*this));
}

void ObjectMesh::SetTag(std::string_view name, const TagValue& value) {
    AskAppearances(object_, &Appearances::SetTag, GetTagOwner(*this), name, value);
}

void ObjectMesh::SetTag(std::string_view name, const Texture& texture) { SetTag(name, TagValue::FromObject(texture)); }

bool ObjectMesh::RemoveTag(std::string_view name) {
    return AskAppearances(object_, &Appearances::RemoveTag, GetTagOwner(*this), name);
}

}  // namespace maquette
