#pragma once

// A fuzzer's input is one string, and a model may be several files. The first file starts the string. Each other
// follows a line "--file:NAME".

#include <memory>
#include <string>
#include <string_view>

#include "maquette/core/file_source.hpp"
#include "maquette/formats/save_model_data.hpp"

namespace maquette::fuzz {

/// Adds a file after the first.
void AppendFile(std::string& input, std::string_view name, std::string_view contents);

/// The last of the files, which refers to the others, comes first.
std::string PackFiles(const EncodedModel& model);

/// Each file gets a heap block of its exact size, so that a read past its end is caught.
std::shared_ptr<MemorySource> UnpackFiles(std::string_view input, std::string firstName);

}  // namespace maquette::fuzz
