#include "harness/target.hpp"

namespace maquette::fuzz {

std::vector<std::string> MakeSeeds() {
    return {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + std::string(32, '\x80')};
}

}  // namespace maquette::fuzz
