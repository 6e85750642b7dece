#pragma once

#include <span>
#include <vector>

#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"

namespace maquette::test {

/// Loads each of the models that were written.
inline std::vector<ModelData> ReadBack(const EncodedModel& encoded, const LoadOptions& options = {}) {
    MemorySource source;
    for (const EncodedFile& file : encoded.Files) source.Add(file.Name, file.Contents);
    std::vector<ModelData> models;
    for (const EncodedFile& file : std::span(encoded.Files).last(encoded.ModelCount)) {
        models.push_back(LoadModelData(source, "./" + file.Name, options));
    }
    return models;
}

}  // namespace maquette::test
