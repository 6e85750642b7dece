#include "formats/json/json_text.hpp"

#include <simdjson.h>

#include <charconv>
#include <utility>

#include "core/huge_pages.hpp"
#include "formats/text.hpp"

namespace maquette::formats::json {
namespace {

using namespace std::string_view_literals;

static_assert(JsonText::Padding >= simdjson::SIMDJSON_PADDING);

constexpr std::size_t NotFound = std::string_view::npos;
constexpr std::string_view Base64Tag = ";base64,";
constexpr char PayloadMark = '*';  // Not a base64 digit.

/// Whether the text ends with `"uri": "data:` and a media type.
bool EndsInDataUri(std::string_view text) {
    constexpr std::size_t reach = 256;
    if (text.size() > reach) text.remove_prefix(text.size() - reach);
    const std::size_t quote = text.rfind('"');
    if (quote == NotFound || !text.substr(quote).starts_with("\"data:")) return false;
    text = TrimEnd(text.substr(0, quote));
    return text.ends_with(':') && TrimEnd(text.substr(0, text.size() - 1)).ends_with("\"uri\"");
}

/// The position of the quote that ends a string, or NotFound if it has none or holds an escape.
std::size_t FindPlainStringEnd(std::string_view json, std::size_t start) {
    constexpr std::size_t blockSize = 16384;  // The second search finds its block in the nearest cache.
    for (std::size_t at = start; at < json.size(); at += blockSize) {
        const std::string_view block = json.substr(at, blockSize);
        const std::size_t quote = block.find('"');
        if (block.substr(0, quote).find('\\') != NotFound) break;
        if (quote != NotFound) return at + quote;
    }
    return NotFound;
}

std::vector<std::string_view> FindPayloads(std::string_view json) {
    std::vector<std::string_view> payloads;
    for (std::size_t at = json.find(Base64Tag); at != NotFound; at = json.find(Base64Tag, at)) {
        const bool isUri = EndsInDataUri(json.substr(0, at));
        at += Base64Tag.size();
        const std::size_t end = isUri ? FindPlainStringEnd(json, at) : NotFound;
        if (end == NotFound) continue;
        payloads.push_back(json.substr(at, end - at));
        at = end;
    }
    return payloads;
}

}  // namespace

JsonText::JsonText(std::string_view json) {
    // Some writers pad a GLB's JSON chunk with zeros, and DOS editors end a file with Ctrl-Z.
    json = TrimEnd(SkipByteOrderMark(json), " \t\r\n\0\x1A"sv);
    payloads_ = FindPayloads(json);

    constexpr std::size_t maxMarkLength = 12;
    std::size_t size = json.size() + Padding;
    for (const std::string_view payload : payloads_) size = size - payload.size() + maxMarkLength;
    ReserveBulk(padded_, size);

    const char* from = json.data();
    for (std::size_t i = 0; i < payloads_.size(); ++i) {
        padded_.append(from, payloads_[i].data());
        padded_ += PayloadMark + std::to_string(i);
        from = payloads_[i].data() + payloads_[i].size();
    }
    padded_.append(from, json.data() + json.size());
    padded_.append(Padding, ' ');
}

SplitText JsonText::RestoreUri(std::string_view text) const {
    const std::size_t tag = text.starts_with("data:") ? text.find(Base64Tag) : NotFound;
    if (tag != NotFound) {
        const std::string_view header = text.substr(0, tag + Base64Tag.size());
        const std::string_view mark = text.substr(header.size());
        std::size_t index = 0;
        if (mark.starts_with(PayloadMark) &&
            std::from_chars(mark.data() + 1, mark.data() + mark.size(), index).ec == std::errc() &&
            index < payloads_.size()) {
            return {std::string(header), payloads_[index]};
        }
    }
    return {std::string(text)};
}

void JsonText::RepairEncoding() {
    std::string repaired;
    repaired.reserve(padded_.size());
    for (std::string_view rest = padded_; !rest.empty();) {
        const auto code = static_cast<unsigned char>(rest[0]);
        if (const std::size_t length = code < 0x80 ? 1 : MeasureWideCharacter(rest); length > 0) {
            repaired += rest.substr(0, length);
            rest.remove_prefix(length);
        } else {
            repaired += static_cast<char>(0xC0 | code >> 6);
            repaired += static_cast<char>(0x80 | (code & 0x3F));
            rest.remove_prefix(1);
        }
    }
    padded_ = std::move(repaired);
}

}  // namespace maquette::formats::json
