#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include "maquette/core/exception.hpp"

namespace maquette::formats {

/// Whether a limit or the memory has run out. That ends a whole load or save, where a file that is only missing or
/// damaged would get a stand-in.
inline bool IsExhaustion(const ContentLoadException& failure) {
    return failure.GetCode() == "limit-exceeded" || failure.GetCode() == "out-of-memory";
}

/// Runs `action`, and refuses `file` if it asks for more memory than there is, or than a container can hold.
/// `task` ends "there is not enough memory to ...".
template <class Action>
auto RefuseIfOutOfMemory(std::string_view file, std::string_view place, std::string_view task, const Action& action) {
    const auto describe = [&] {
        return ContentLoadException("out-of-memory", std::string(file), std::string(place),
                                    std::string("there is not enough memory to ").append(task));
    };
    try {
        return action();
    } catch (const std::bad_alloc&) {
        throw describe();
    } catch (const std::length_error&) {
        throw describe();
    }
}

}  // namespace maquette::formats
