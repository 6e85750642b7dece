#include <cstdio>
#include <exception>

#include "clips.hpp"
#include "glb_writer.hpp"
#include "maquette/core/file_output.hpp"
#include "parts.hpp"

int main(int argc, char** argv) {
    using namespace maquette::modeling::character;
    if (argc != 2 || argv[1][0] == '-') {
        std::fputs("Usage: maquette_character OUT.glb\nWrites Maquette's own animated character.\n", stderr);
        return 2;
    }
    try {
        const std::array parts{MakeBody(), MakeFace()};
        maquette::WriteFileAtomically(argv[1], WriteGlb(parts, MakeClips()));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "maquette_character: %s\n", error.what());
        return 1;
    }
    return 0;
}
