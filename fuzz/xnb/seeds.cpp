#include "formats/xnb/xnb_file.hpp"
#include "harness/target.hpp"

namespace maquette::fuzz {

std::vector<std::string> MakeSeeds() { return {test::XnbModel().Write().GetFile()}; }

}  // namespace maquette::fuzz
