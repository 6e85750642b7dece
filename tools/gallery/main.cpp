#include <cstdio>
#include <exception>
#include <string>

#include "exhibit_writer.hpp"
#include "maquette/core/file_output.hpp"

int main(int argc, char** argv) {
    using namespace maquette::modeling::gallery;
    if (argc != 2 || argv[1][0] == '-') {
        std::fputs("Usage: maquette_gallery FOLDER\nWrites a model for each material feature into the folder.\n",
                   stderr);
        return 2;
    }
    try {
        for (const Exhibit& exhibit : MakeExhibits()) {
            maquette::WriteFileAtomically(std::string(argv[1]) + "/" + exhibit.Name + ".glb", WriteGlb(exhibit));
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "maquette_gallery: %s\n", error.what());
        return 1;
    }
    return 0;
}
