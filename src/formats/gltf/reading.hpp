#pragma once

#include "formats/gltf/accessors.hpp"
#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::gltf {

/// What each stage of the reader works with: the file, and the model so far.
struct Reading {
    LoadContext& Context;
    const gltf::Document& Document;
    gltf::Accessors& Accessors;
    ModelData& Model;
};

/// Appends to one of the model's lists, and returns the index.
template <class T>
int Add(std::vector<T>& list, T element) {
    list.push_back(std::move(element));
    return static_cast<int>(list.size() - 1);
}

}  // namespace maquette::formats::gltf
