#include "fx/preprocessor/source_text.hpp"

#include <utf8proc.h>

#include <cstdint>
#include <string_view>

#include "formats/text.hpp"

namespace maquette::fx {
namespace {

void AppendUtf8(std::string& text, std::int32_t character) {
    utf8proc_uint8_t bytes[4];
    text.append(bytes, bytes + utf8proc_encode_char(character, bytes));
}

std::string FromUtf16(std::string_view bytes, bool isBigEndian) {
    const auto unitAt = [&](std::size_t offset) -> std::int32_t {
        if (offset + 1 >= bytes.size()) return 0;
        const auto first = static_cast<unsigned char>(bytes[offset]);
        const auto second = static_cast<unsigned char>(bytes[offset + 1]);
        return isBigEndian ? (first * 256) + second : (second * 256) + first;
    };
    std::string text;
    for (std::size_t offset = 2; offset + 1 < bytes.size(); offset += 2) {
        std::int32_t character = unitAt(offset);
        if (character / 0x400 == 0xD800 / 0x400 && unitAt(offset + 2) / 0x400 == 0xDC00 / 0x400) {
            offset += 2;
            character = 0x10000 + ((character - 0xD800) * 0x400) + (unitAt(offset) - 0xDC00);
        }
        AppendUtf8(text, utf8proc_codepoint_valid(character) ? character : 0xFFFD);
    }
    return text;
}

std::string FromUtf8(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &character);
        AppendUtf8(text, length > 0 ? character : static_cast<unsigned char>(bytes.front()));
        bytes.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return text;
}

}  // namespace

SourceText DecodeSource(std::span<const std::byte> contents) {
    const std::string_view bytes = formats::AsText(contents);
    const bool isBigEndian = bytes.starts_with("\xFE\xFF");
    std::string text = isBigEndian || bytes.starts_with("\xFF\xFE") ? FromUtf16(bytes, isBigEndian) : FromUtf8(bytes);
    text.erase(text.find_last_not_of('\0') + 1);

    SourceText result;
    result.Text.reserve(text.size());
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if (text[offset] != '\r' && text[offset] != '\n') {
            result.Text += text[offset];
            continue;
        }
        const bool isSplice = offset > 0 && text[offset - 1] == '\\';
        if (text[offset] == '\r' && text[offset + 1] == '\n') ++offset;
        if (isSplice) {
            result.Text.pop_back();
            result.Splices.push_back(result.Text.size());
        } else {
            result.Text += '\n';
        }
    }
    return result;
}

}  // namespace maquette::fx
