#include "harness/packed_files.hpp"
#include "harness/target.hpp"
#include "support/model_generator.hpp"

namespace maquette::fuzz {

std::vector<std::string> MakeSeeds() {
    std::vector<std::string> seeds(24);
    for (std::uint32_t index = 0; index < seeds.size(); ++index) {
        seeds[index] = PackFiles(EncodeModelData(test::GenerateModel(index, test::ModelFeatures::Gltf), "model.glb"));
    }
    return seeds;
}

}  // namespace maquette::fuzz
