#pragma once

#include <algorithm>
#include <limits>

namespace maquette::formats::gltf {

/// Brings numbers into their ranges, and remembers whether any was outside.
class RangeRepair {
public:
    void Clamp(float& number, float least, float most = std::numeric_limits<float>::max()) {
        Replace(number, std::clamp(number, least, most));
    }

    /// A distance that is not above 0 becomes infinite, which is what exporters mean by 0.
    void RepairDistance(float& distance) {
        if (distance <= 0) Replace(distance, std::numeric_limits<float>::infinity());
    }

    bool HasChangedAny() const { return hasChangedAny_; }

private:
    void Replace(float& number, float repaired) {
        hasChangedAny_ |= repaired != number;
        number = repaired;
    }

    bool hasChangedAny_ = false;
};

}  // namespace maquette::formats::gltf
