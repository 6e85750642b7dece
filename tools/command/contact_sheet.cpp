#include "contact_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "label_font.hpp"
#include "maquette/formats/image_codec.hpp"
#include "output_files.hpp"

namespace maquette::command {
namespace {

constexpr double MostSheetPixels = 48e6;
constexpr int LargestTile = 256;
constexpr int SmallestTile = 96;  // Also the narrowest label that says enough.
constexpr int CellGap = 8;

template <class AnyImage>
auto& PixelAt(AnyImage& image, int x, int y) {
    return image.Pixels[static_cast<std::size_t>(std::ptrdiff_t{y} * image.Width + x)];
}

/// As large as fits in `room` with its shape kept, but no larger than it is.
Point ShrinkToFit(Point size, Point room) {
    const double scale = std::min({1.0, static_cast<double>(room.X) / size.X, static_cast<double>(room.Y) / size.Y});
    const auto shrink = [scale](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    return {shrink(size.X), shrink(size.Y)};
}

/// The mean of the pixels that one of `size` covers, over a grey.
Color Reduce(const Image& picture, Point size, Point pixel, float grey) {
    const int left = pixel.X * picture.Width / size.X;
    const int right = (pixel.X + 1) * picture.Width / size.X;
    const int top = pixel.Y * picture.Height / size.Y;
    const int bottom = (pixel.Y + 1) * picture.Height / size.Y;
    Vector3 sum;
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const Vector4 colour = PixelAt(picture, x, y).ToVector4();
            sum += Vector3(colour.X, colour.Y, colour.Z) * colour.W + Vector3(grey * (1 - colour.W));
        }
    }
    return Color(sum / static_cast<float>((right - left) * (bottom - top)));
}

}  // namespace

ContactSheet::ContactSheet(std::string path, std::size_t count, Point pictureSize) : path_(std::move(path)) {
    const double cells = static_cast<double>(std::max<std::size_t>(count, 1));
    for (int side = LargestTile; side >= SmallestTile; side -= 16) {
        tile_ = ShrinkToFit(pictureSize, {side, side});
        lineHeight_ = tile_.X >= 192 ? 16 : 13;
        cell_ = {std::max(tile_.X, SmallestTile) + CellGap, tile_.Y + 2 * lineHeight_ + 4 + CellGap};
        const double onPage = std::min(cells, MostSheetPixels / cell_.X / cell_.Y);
        columns_ = static_cast<int>(std::ceil(std::min(std::sqrt(onPage * cell_.Y / cell_.X), cells)));
        page_.Width = columns_ * cell_.X + CellGap;
        const double mostRows = std::floor((MostSheetPixels / page_.Width - CellGap) / cell_.Y);
        rows_ = static_cast<int>(std::min(std::ceil(cells / columns_), mostRows));
        if (columns_ * rows_ >= cells) break;
    }
    page_.Pixels.reserve(static_cast<std::size_t>(page_.Width) * static_cast<std::size_t>(rows_ * cell_.Y + CellGap));
}

void ContactSheet::Add(std::string_view name, const Image& picture) {
    const Rectangle place = AddCell(name, Color(240, 240, 240, 255));
    const Point size = ShrinkToFit({picture.Width, picture.Height}, tile_);
    const Point corner(place.X + (place.Width - size.X) / 2, place.Y + (place.Height - size.Y) / 2);
    for (int y = 0; y < size.Y; ++y) {
        for (int x = 0; x < size.X; ++x) {
            const float chequer = (x / 8 + y / 8) % 2 == 0 ? 0.40F : 0.46F;
            PixelAt(page_, corner.X + x, corner.Y + y) = Reduce(picture, size, {x, y}, chequer);
        }
    }
}

void ContactSheet::AddFailure(std::string_view name, std::string_view cause) {
    const Color red(255, 110, 110, 255);
    const Rectangle place = AddCell(name, red);
    const Point middle = place.GetCenter();
    const int reach = std::min(place.Width, place.Height) / 6;
    for (int y = place.Y; y < place.GetBottom(); ++y) {
        for (int x = place.X; x < place.GetRight(); ++x) {
            const Point away(std::abs(x - middle.X), std::abs(y - middle.Y));
            const bool isCross = std::abs(away.X - away.Y) <= reach / 8 && away.X + away.Y <= 2 * reach;
            PixelAt(page_, x, y) = isCross ? red : Color(88, 24, 28, 255);
        }
    }
    if (place.Height < 4 * lineHeight_) return;
    DrawLabel(page_, {place.X, place.GetBottom() - lineHeight_ - 2, place.Width, lineHeight_}, cause, Color::White);
}

void ContactSheet::Finish() {
    if (cellsOnPage_ == 0) return;
    const std::size_t dot = path_.rfind('.');
    const std::string number = pageNumber_ == 1 ? "" : fmt::format("-{}", pageNumber_);
    WriteOutput(path_.substr(0, dot) + number + path_.substr(dot), EncodePng(page_));
    page_.Pixels.clear();
    cellsOnPage_ = 0;
    ++pageNumber_;
}

Rectangle ContactSheet::AddCell(std::string_view name, Color ink) {
    if (cellsOnPage_ == columns_ * rows_) Finish();
    const Rectangle place(cellsOnPage_ % columns_ * cell_.X + CellGap, cellsOnPage_ / columns_ * cell_.Y + CellGap,
                          cell_.X - CellGap, tile_.Y);
    ++cellsOnPage_;
    page_.Height = place.Y + cell_.Y;
    page_.Pixels.resize(static_cast<std::size_t>(page_.Width) * static_cast<std::size_t>(page_.Height),
                        Color(30, 32, 36, 255));

    const std::size_t start = name.rfind('/') + 1;
    Rectangle line(place.X, place.GetBottom() + 3, place.Width, lineHeight_);
    DrawLabel(page_, line, name.substr(start), ink);
    line.Y += lineHeight_ + 1;
    if (start > 0) DrawLabel(page_, line, name.substr(0, start - 1), Color(150, 156, 166, 255));
    return place;
}

}  // namespace maquette::command
