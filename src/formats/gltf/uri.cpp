#include "formats/gltf/uri.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "formats/detect_format.hpp"
#include "formats/gltf/base64.hpp"
#include "formats/text.hpp"

namespace maquette::formats::gltf {
namespace {

constexpr std::string_view DataScheme = "data:";

struct Unescaped {
    std::string Text;
    bool HasBarePercent = false;
};

/// Decodes percent escapes. A malformed one is kept as it stands.
Unescaped Unescape(std::string_view text) {
    Unescaped result;
    result.Text.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char code = 0;
        if (text[i] == '%' && text.size() - i > 2 &&
            std::from_chars(&text[i + 1], &text[i + 1] + 2, code, 16).ptr == &text[i + 1] + 2) {
            result.Text += static_cast<char>(code);
            i += 2;
        } else {
            result.Text += text[i];
            result.HasBarePercent |= text[i] == '%';
        }
    }
    return result;
}

/// Base64 that was wrapped into lines, percent-encoded or written in the URL-safe alphabet, made plain.
std::string ToPlainBase64(std::string_view text) {
    std::string plain = Unescape(text).Text;
    std::erase_if(plain, [](char c) { return Whitespace.find(c) != std::string_view::npos; });
    std::replace(plain.begin(), plain.end(), '-', '+');
    std::replace(plain.begin(), plain.end(), '_', '/');
    return plain;
}

}  // namespace

bool IsDataUri(const Uri& uri) {
    return ToLower(std::string_view(uri.Text).substr(0, DataScheme.size())) == DataScheme;
}

Resource UriReader::Read(const Uri& uri, const Place& place) {
    return IsDataUri(uri) ? ReadData(uri, place) : ReadFile(uri.Text, place);
}

Resource UriReader::ReadData(const Uri& uri, const Place& place) {
    const std::string_view text = uri.Text;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) context_->Fail("data-uri-invalid", place, "the data URI has no comma");
    const std::string header = ToLower(text.substr(DataScheme.size(), comma - DataScheme.size()));
    const std::string_view payload = uri.Payload.empty() ? text.substr(comma + 1) : uri.Payload;

    Resource resource{.MediaType = header.substr(0, header.find(';'))};
    context_->Spend(payload.size() * 3 / 4, 1, place);
    if (!header.ends_with(";base64")) {
        const std::string bytes = Unescape(payload).Text;
        resource.Data = ToBytes(std::vector<char>(bytes.begin(), bytes.end()));
        return resource;
    }
    std::optional<Bytes> bytes = DecodeBase64(payload, context_->GetExecutor());
    if (!bytes) bytes = DecodeBase64(ToPlainBase64(payload), context_->GetExecutor());
    if (!bytes) context_->Fail("data-uri-invalid", place, "the data URI's base64 is damaged or cut short");
    resource.Data = std::move(*bytes);
    return resource;
}

Resource UriReader::ReadFile(const std::string& uri, const Place& place) {
    const FileSource& source = context_->GetSource();
    Resource resource;
    try {
        const std::string name = FindFile(uri, place);
        auto file = files_.find(name);
        if (file == files_.end()) file = files_.emplace(name, context_->ReadFile(name)).first;
        resource = {.Data = file->second, .File = source.Describe(name), .Name = name};
    } catch (const ContentLoadException& failure) {
        context_->Fail(failure.GetCode(), place, "cannot read {}: {}", Quote(uri), failure.GetCause());
    }
    RefuseFailedDownload(*context_, resource.Data, uri, place);
    return resource;
}

std::string UriReader::FindFile(const std::string& uri, const Place& place) {
    const FileSource& source = context_->GetSource();
    const Unescaped unescaped = Unescape(uri);
    std::string name = ResolveReference(context_->GetName(), unescaped.Text);

    if (uri.find('\\') != std::string::npos) {
        context_->Warn("uri-backslash", place, "{} has backslashes, which were read as slashes", Quote(uri));
    }
    if (unescaped.HasBarePercent || uri.find(' ') != std::string::npos) {
        context_->Warn("uri-unescaped", place, "{} should have %20 for a space and %25 for a percent sign", Quote(uri));
    }
    if (source.Exists(name)) return name;

    // The exact name of either reading comes before another case of the first.
    const std::string literal = unescaped.Text != uri ? ResolveReference(context_->GetName(), uri) : name;
    std::optional<std::string> found = literal != name && source.Exists(literal) ? std::nullopt : finder_.Find(name);
    if (!found && literal != name) {
        found = finder_.Find(literal);
        if (found) {
            context_->Warn("uri-unescaped", place, "{} names a file only if its escapes are not decoded", Quote(uri));
        }
    }
    if (!found) {
        const std::size_t query = uri.find_first_of("?#");
        if (query == 0 || query == std::string::npos) return name;
        std::string path = ResolveReference(context_->GetName(), Unescape(uri.substr(0, query)).Text);
        return source.Exists(path) ? path : name;
    }
    if (*found != literal) {
        context_->Warn("uri-case-differs", place, "{} was found as {}; make the case agree", Quote(uri), Quote(*found));
    }
    return std::move(*found);
}

}  // namespace maquette::formats::gltf
