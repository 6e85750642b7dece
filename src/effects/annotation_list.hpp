#pragma once

#include <memory>
#include <vector>

#include "maquette/effects/effect_annotation.hpp"

namespace maquette::detail {

/// Never changed, so that clones and handles can share it. Null if there are none.
using AnnotationList = std::shared_ptr<std::vector<Tag>>;

EffectAnnotationCollection CollectAnnotations(const AnnotationList& annotations);

}  // namespace maquette::detail
