#pragma once

#include <cstddef>
#include <vector>

#include "maquette/asset/image.hpp"

namespace maquette {

/// Makes an animated WebP that loops for ever. It keeps each frame only as encoded. Colour is lossy, and alpha exact.
class AnimatedWebpEncoder {
public:
    /// Adds a frame that shows for `milliseconds`. Browsers slow down any of 10 or less.
    ///
    /// Throws ArgumentException, and adds nothing, if the image is empty, has a side over 16383, or differs in size
    /// from its pixels or the first frame; unless `milliseconds` is from 1 to 16777215; or if the file would pass 4
    /// GiB.
    void AddFrame(const Image& image, int milliseconds);

    /// The file, with the frames so far. Throws InvalidOperationException if there are none.
    std::vector<std::byte> Encode() const;

private:
    int width_ = 0;
    int height_ = 0;
    bool hasAlpha_ = false;
    std::vector<std::byte> frames_;
};

}  // namespace maquette
