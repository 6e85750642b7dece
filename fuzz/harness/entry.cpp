#include <cstddef>
#include <cstdint>

#include "harness/target.hpp"
#include "maquette/core/exception.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        maquette::fuzz::RunTarget({reinterpret_cast<const char*>(data), size});
    } catch (const maquette::ContentLoadException& refusal) {
        if (refusal.GetCode().empty() || refusal.GetCause().empty()) throw;
    }
    return 0;
}
