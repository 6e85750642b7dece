// A program whose shared library uses maquette::maquette: draw vulkan|recording FOLDER [EFFECT]

#include <exception>
#include <iostream>

#include "plugin.hpp"

int main(int argc, char** argv) try {
    if (argc < 3) return 2;
    const long covered = DrawCharacter(argv[2], argc > 3 ? argv[3] : "", std::string(argv[1]) == "recording");
    std::cout << "covered " << covered << " pixels\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
