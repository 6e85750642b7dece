// Checks that each of a target's seeds loads. Given a folder, it also writes them there.

#include <fmt/core.h>

#include <exception>
#include <iostream>
#include <span>

#include "harness/target.hpp"
#include "maquette/core/file_output.hpp"

int main(int count, char** arguments) {
    std::size_t index = 0;
    try {
        for (const std::string& seed : maquette::fuzz::MakeSeeds()) {
            if (count > 1) {
                maquette::WriteFileAtomically(fmt::format("{}/seed-{}", arguments[1], index),
                                              std::as_bytes(std::span(seed)));
            }
            maquette::fuzz::RunTarget(seed);
            ++index;
        }
    } catch (const std::exception& error) {
        std::cerr << "seed " << index << ": " << error.what() << '\n';
        return 1;
    }
    std::cout << index << " seeds load\n";
    return index > 0 ? 0 : 1;
}
