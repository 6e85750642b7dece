#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "maquette/asset/image.hpp"
#include "maquette/math/rectangle.hpp"

namespace maquette::command {

/// A PNG of small pictures in rows, each above its file's name and folder.
///
/// The more there are, the smaller they get, so that the sheet stays within 48 million pixels. Those that do not fit
/// even so go on to NAME-2.png, and so on. Whatever writes a page throws Exception if that fails.
class ContactSheet {
public:
    /// For at most `count` pictures of this size.
    ContactSheet(std::string path, std::size_t count, Point pictureSize);

    /// The size that pictures are reduced to.
    Point GetTileSize() const { return tile_; }

    /// `name` is a path. The picture may have any size.
    void Add(std::string_view name, const Image& picture);
    void AddFailure(std::string_view name, std::string_view cause);
    /// Writes the last page. With no pictures at all there is none.
    void Finish();

private:
    /// Labels the next cell, and returns the place for its picture.
    Rectangle AddCell(std::string_view name, Color ink);

    std::string path_;
    Point tile_;
    Point cell_;
    int lineHeight_ = 0;
    int columns_ = 1;
    int rows_ = 1;  // The most on a page.
    int pageNumber_ = 1;
    int cellsOnPage_ = 0;
    Image page_;
};

}  // namespace maquette::command
