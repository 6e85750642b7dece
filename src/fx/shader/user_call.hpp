#pragma once

#include <functional>
#include <map>
#include <string>

#include "fx/shader/semantics.hpp"
#include "fx/shader/translator.hpp"

namespace maquette::fx::shader {

/// One vector that goes into a shader. An array has one for each element, and a matrix one for each column.
struct Port {
    shader::Semantic Semantic;
    BaseType Base = BaseType::Float;
    fx::Interpolation Interpolation = Interpolation::Linear;
    bool Centroid = false;
    Location At;
};

struct Output {
    Value Vector;
    Location At;
};

struct UserCall {
    std::string Statements;
    std::map<Semantic, Output> Outputs;
    Location At;  ///< The function.
};

/// Prints the call of the function that a `compile` names. `read` gives each input as four components.
UserCall PrintUserCall(Module& module, Translator& translator, const Expression& compile,
                       const std::function<Value(const Port&)>& read);

}  // namespace maquette::fx::shader
