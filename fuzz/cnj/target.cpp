#include "harness/target.hpp"

#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"

namespace maquette::fuzz {

void RunTarget(std::string_view input) { ExerciseModel(UnpackFiles(input, "model.cnj"), "model.cnj"); }

}  // namespace maquette::fuzz
