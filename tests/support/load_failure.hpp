#pragma once

#include "maquette/core/exception.hpp"

namespace maquette::test {

/// The ContentLoadException that `action` throws. If it throws none, one with the code "none".
template <class Action>
ContentLoadException CatchLoadFailure(const Action& action) {
    try {
        action();
    } catch (const ContentLoadException& failure) {
        return failure;
    }
    return {"none", "", "", "nothing was thrown"};
}

}  // namespace maquette::test
