#include "harness/target.hpp"

namespace maquette::fuzz {

std::vector<std::string> MakeSeeds() {
    using namespace std::string_literals;
    const std::string flat(32, '\x80');
    // Eight pixels: the marker, then a run, a literal stretch, both, and a run.
    const std::string runs = "\2\2\0\x08\x88\x40\x08stuvwxyz\x84\x10\4wxyz\x88\x82"s;
    // A pixel, and seven more of it.
    const std::string repeats = "\x20\x40\x60\x90\1\1\1\7";
    return {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + flat,
            "#?RGBE\r\n# note\r\nEXPOSURE= +2.5\r\nCOLORCORR=1 0.5 2\r\n\r\n+Y 4 -X 2\r\n" + flat,
            "#?RADIANCE\nFORMAT=32-bit_rle_xyze\nEXPOSURE=1e-3\n\n+X 2 -Y 8\n" + runs + runs,
            "#?RADIANCE\n\n-Y 4 +X 8\n" + runs + repeats + flat + runs, "#?RADIANCE\n\n-Y 1 +X 1\n\xFF\xFF\xFF\xFF"};
}

}  // namespace maquette::fuzz
