#include "asset/mip_maps.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "asset/srgb.hpp"
#include "asset/texture_layout.hpp"
#include "core/huge_pages.hpp"

namespace maquette {
namespace {

constexpr std::size_t ChannelCount = 4;

/// Between a channel's bytes and the whole numbers that are averaged.
class ChannelScale {
public:
    explicit ChannelScale(bool isSrgb) {
        const auto decode = [isSrgb](float code) {
            return (isSrgb ? DecodeSrgb(code / 255) : code / 255) * static_cast<float>(Top);
        };
        std::size_t amount = 0;
        for (std::size_t code = 0; code < amounts_.size(); ++code) {
            amounts_[code] = static_cast<std::uint16_t>(std::lround(decode(static_cast<float>(code))));
            const float limit = decode(static_cast<float>(code) + 0.5F);
            for (; amount <= Top && static_cast<float>(amount) < limit; ++amount) {
                codes_[amount] = static_cast<std::byte>(code);
            }
        }
    }

    std::uint32_t Decode(std::byte code) const { return amounts_[std::to_integer<std::size_t>(code)]; }
    std::byte Encode(std::uint32_t amount) const { return codes_[amount]; }

private:
    static constexpr std::size_t Top = std::size_t{255} * 128;  // The darkest sRGB codes are ten apart.

    std::array<std::uint16_t, 256> amounts_{};
    std::array<std::byte, Top + 1> codes_{};
};

/// The two texels of a larger level that are nearest to the middle of one of the next, along one axis.
struct Tap {
    static constexpr std::uint32_t Whole = 256;

    Tap(std::size_t index, std::size_t largerSize, std::size_t size) {
        const std::size_t place = ((2 * index + 1) * largerSize - size) * Whole / (2 * size);
        First = place / Whole;
        Second = std::min(First + 1, largerSize - 1);
        Share = static_cast<std::uint32_t>(place % Whole);
    }

    std::uint32_t Mix(std::uint32_t first, std::uint32_t second) const {
        return first * (Whole - Share) + second * Share;
    }

    std::size_t First;
    std::size_t Second;
    std::uint32_t Share;  ///< The second's, out of Whole.
};

struct MipLevel {
    std::byte* Texels;
    std::size_t Width;
    std::size_t Height;

    MipLevel GetNext() const {
        return {Texels + Width * Height * ChannelCount, std::max<std::size_t>(Width / 2, 1),
                std::max<std::size_t>(Height / 2, 1)};
    }
};

void Shrink(MipLevel from, MipLevel to, const ChannelScale& color, const ChannelScale& alpha) {
    std::vector<Tap> columns;
    columns.reserve(to.Width);
    for (std::size_t x = 0; x < to.Width; ++x) columns.emplace_back(x, from.Width, to.Width);

    std::byte* output = to.Texels;
    for (std::size_t y = 0; y < to.Height; ++y) {
        const Tap row(y, from.Height, to.Height);
        const std::byte* upper = from.Texels + row.First * from.Width * ChannelCount;
        const std::byte* lower = from.Texels + row.Second * from.Width * ChannelCount;
        for (const Tap column : columns) {
            const auto filter = [&](std::size_t channel, const ChannelScale& scale) {
                const auto across = [&](const std::byte* texels) {
                    return column.Mix(scale.Decode(texels[column.First * ChannelCount + channel]),
                                      scale.Decode(texels[column.Second * ChannelCount + channel]));
                };
                constexpr std::uint32_t weight = Tap::Whole * Tap::Whole;
                return scale.Encode((row.Mix(across(upper), across(lower)) + weight / 2) / weight);
            };
            const std::array texel = {filter(0, color), filter(1, color), filter(2, color), filter(3, alpha)};
            output = std::copy(texel.begin(), texel.end(), output);
        }
    }
}

}  // namespace

bool CanAddMipMaps(const TextureData& texture) {
    return texture.Shape == TextureShape::Flat && texture.Format == SurfaceFormat::Color && texture.Levels == 1 &&
           (texture.Width > 1 || texture.Height > 1);
}

TextureData AddMipMaps(const TextureData& texture, bool isSrgb) {
    static const ChannelScale linear(false);
    static const ChannelScale srgb(true);

    TextureData result = texture;
    result.Levels = CountLevels(texture.Width, texture.Height, 1);
    std::vector<std::byte> texels;
    ReserveBulk(texels, GetTextureBytes(result));
    texels.assign(texture.Texels.begin(), texture.Texels.end());
    texels.resize(GetTextureBytes(result));
    MipLevel level{texels.data(), static_cast<std::size_t>(texture.Width), static_cast<std::size_t>(texture.Height)};
    for (int made = 1; made < result.Levels; ++made) {
        Shrink(level, level.GetNext(), isSrgb ? srgb : linear, linear);
        level = level.GetNext();
    }
    result.Texels = ToBytes(std::move(texels));
    return result;
}

}  // namespace maquette
