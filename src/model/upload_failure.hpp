#pragma once

#include <string>

#include "maquette/core/exception.hpp"

namespace maquette {

/// What a load throws when the device fails it. A lost device has its own code, because trying again cannot help.
inline ContentLoadException ToUploadFailure(const Exception& error, const std::string& file) {
    const auto* graphics = dynamic_cast<const GraphicsException*>(&error);
    const bool isLost = graphics != nullptr && graphics->GetFailure() == GraphicsFailure::DeviceLost;
    return {isLost ? "device-lost" : "upload-failed", file, "", error.what()};
}

}  // namespace maquette
