#include "label_font.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "text.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

// The font is part of the program, so that a machine with none draws the same sheet. It is paged in only when used.
asm(".pushsection .rodata\n.balign 16\nMaquetteLabelFont:\n.incbin \"" MAQUETTE_LABEL_FONT "\"\n.popsection");
extern "C" const unsigned char MaquetteLabelFont[];

namespace maquette::command {
namespace {

struct Glyph {
    int Index;
    float Advance;
};

class LabelFont {
public:
    explicit LabelFont(int height) {
        stbtt_InitFont(&font_, MaquetteLabelFont, 0);
        scale_ = stbtt_ScaleForPixelHeight(&font_, static_cast<float>(height));
        int ascent = 0;
        stbtt_GetFontVMetrics(&font_, &ascent, nullptr, nullptr);
        ascent_ = static_cast<int>(std::lround(static_cast<float>(ascent) * scale_));
    }

    Glyph Find(std::uint32_t codePoint) const {
        const int index = stbtt_FindGlyphIndex(&font_, static_cast<int>(codePoint));
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font_, index, &advance, nullptr);
        return {index, static_cast<float>(advance) * scale_};
    }

    std::vector<Glyph> Spell(std::string_view text) const {
        std::vector<Glyph> glyphs;
        for (const Letter& letter : SplitLetters(text)) {
            if (const Glyph glyph = Find(letter.CodePoint); glyph.Index != 0) {
                glyphs.push_back(glyph);
                continue;
            }
            for (const char digit : fmt::format("\\u{:04x}", letter.CodePoint)) {
                glyphs.push_back(Find(static_cast<std::uint32_t>(digit)));
            }
        }
        return glyphs;
    }

    void Draw(Image& image, const Rectangle& box, const Glyph& glyph, float pen, Color ink) const {
        const float shift = pen - std::floor(pen);
        Point low;
        Point high;
        stbtt_GetGlyphBitmapBoxSubpixel(&font_, glyph.Index, scale_, scale_, shift, 0, &low.X, &low.Y, &high.X,
                                        &high.Y);
        const Point size(high.X - low.X, high.Y - low.Y);
        std::vector<unsigned char> coverage(static_cast<std::size_t>(size.X) * static_cast<std::size_t>(size.Y));
        stbtt_MakeGlyphBitmapSubpixel(&font_, coverage.data(), size.X, size.Y, size.X, scale_, scale_, shift, 0,
                                      glyph.Index);
        for (std::size_t at = 0; at < coverage.size(); ++at) {
            const int x = static_cast<int>(pen) + low.X + static_cast<int>(at) % size.X;
            const int y = box.Y + ascent_ + low.Y + static_cast<int>(at) / size.X;
            if (!box.Contains(Point(x, y))) continue;
            Color& pixel = image.Pixels[static_cast<std::size_t>(std::ptrdiff_t{y} * image.Width + x)];
            // Thin light strokes on a dark ground need the boost to stay legible.
            pixel = Color::Lerp(pixel, ink, std::pow(static_cast<float>(coverage[at]) / 255, 0.75F));
        }
    }

private:
    stbtt_fontinfo font_{};
    float scale_;
    int ascent_;
};

float MeasureGlyphs(const std::vector<Glyph>& glyphs) {
    float width = 0;
    for (const Glyph& glyph : glyphs) width += glyph.Advance;
    return width;
}

/// Keeps what fits of both ends, since names that begin alike differ in a last number or extension.
void ElideMiddle(std::vector<Glyph>& glyphs, const Glyph& ellipsis, float width) {
    if (MeasureGlyphs(glyphs) <= width) return;
    auto first = glyphs.begin();
    auto last = glyphs.end();
    width -= ellipsis.Advance;
    for (bool fromEnd = true; first != last; fromEnd = !fromEnd) {
        width -= fromEnd ? last[-1].Advance : first->Advance;
        if (width < 0) break;
        fromEnd ? --last : ++first;
    }
    glyphs.insert(glyphs.erase(first, last), ellipsis);
}

}  // namespace

void DrawLabel(Image& image, const Rectangle& box, std::string_view text, Color ink) {
    const LabelFont font(box.Height);
    std::vector<Glyph> glyphs = font.Spell(text);
    ElideMiddle(glyphs, font.Find(U'\u2026'), static_cast<float>(box.Width));
    float pen = static_cast<float>(box.X) + std::max(static_cast<float>(box.Width) - MeasureGlyphs(glyphs), 0.0F) / 2;
    for (const Glyph& glyph : glyphs) {
        font.Draw(image, box, glyph, pen, ink);
        pen += glyph.Advance;
    }
}

}  // namespace maquette::command
