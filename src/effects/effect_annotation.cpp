#include "maquette/effects/effect_annotation.hpp"

#include <fmt/core.h>

#include "core/member_collection.hpp"
#include "effects/annotation_list.hpp"
#include "effects/parameter_values.hpp"
#include "maquette/asset/tag_value.hpp"

namespace maquette {
namespace {

detail::ParameterShape GetAnnotationShape(const Tag& annotation) {
    constexpr auto vector = EffectParameterClass::Vector;
    switch (annotation.Value.GetKind()) {
        case TagKind::Bool: return {EffectParameterClass::Scalar, EffectParameterType::Bool, 1, 1};
        case TagKind::Integer: return {EffectParameterClass::Scalar, EffectParameterType::Int32, 1, 1};
        case TagKind::Number: return {EffectParameterClass::Scalar, EffectParameterType::Single, 1, 1};
        case TagKind::Vector2: return {vector, EffectParameterType::Single, 1, 2};
        case TagKind::Vector3: return {vector, EffectParameterType::Single, 1, 3};
        case TagKind::Vector4: return {vector, EffectParameterType::Single, 1, 4};
        case TagKind::Matrix: return {EffectParameterClass::Matrix, EffectParameterType::Single, 4, 4};
        case TagKind::String: return {EffectParameterClass::Object, EffectParameterType::String};
        default: return {EffectParameterClass::Object, EffectParameterType::Void};
    }
}

const TagValue& ReadAnnotation(const Tag& annotation, TagKind kind) {
    if (annotation.Value.GetKind() == kind) return annotation.Value;
    throw InvalidOperationException(fmt::format("The annotation \"{}\" is {}, not {}.", annotation.Name,
                                                ToString(annotation.Value.GetKind()), ToString(kind)));
}

double ReadScalarAnnotation(const Tag& annotation) {
    if (annotation.Value.GetKind() == TagKind::Bool) return annotation.Value.GetBool() ? 1 : 0;
    if (annotation.Value.GetKind() == TagKind::Integer) return annotation.Value.GetNumber();
    return ReadAnnotation(annotation, TagKind::Number).GetNumber();
}

}  // namespace

EffectAnnotationCollection detail::CollectAnnotations(const AnnotationList& annotations) {
    using List = std::vector<Tag>;
    static constexpr detail::CollectionSource<EffectAnnotation> source{
        "annotation", [](const void* list) { return list != nullptr ? static_cast<const List*>(list)->size() : 0; },
        [](const std::shared_ptr<void>& list, std::size_t index) {
            return Related<EffectAnnotation>(list, &(*static_cast<const List*>(list.get()))[index]);
        }};
    return {annotations, source};
}

std::string EffectAnnotation::GetName() const { return GetState().Name; }
EffectParameterClass EffectAnnotation::GetParameterClass() const { return GetAnnotationShape(GetState()).Class; }
EffectParameterType EffectAnnotation::GetParameterType() const { return GetAnnotationShape(GetState()).Type; }
int EffectAnnotation::GetRowCount() const { return GetAnnotationShape(GetState()).Rows; }
int EffectAnnotation::GetColumnCount() const { return GetAnnotationShape(GetState()).Columns; }

TagValue EffectAnnotation::GetValue() const { return GetState().Value; }
bool EffectAnnotation::GetValueBoolean() const { return ReadScalarAnnotation(GetState()) != 0; }
int EffectAnnotation::GetValueInt32() const { return detail::ConvertNumber<int>(ReadScalarAnnotation(GetState())); }
float EffectAnnotation::GetValueSingle() const { return static_cast<float>(ReadScalarAnnotation(GetState())); }
Vector2 EffectAnnotation::GetValueVector2() const { return ReadAnnotation(GetState(), TagKind::Vector2).GetVector2(); }
Vector3 EffectAnnotation::GetValueVector3() const { return ReadAnnotation(GetState(), TagKind::Vector3).GetVector3(); }
Vector4 EffectAnnotation::GetValueVector4() const { return ReadAnnotation(GetState(), TagKind::Vector4).GetVector4(); }
Matrix EffectAnnotation::GetValueMatrix() const { return ReadAnnotation(GetState(), TagKind::Matrix).GetMatrix(); }
std::string EffectAnnotation::GetValueString() const { return ReadAnnotation(GetState(), TagKind::String).GetString(); }

}  // namespace maquette
