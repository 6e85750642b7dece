#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::formats::json {

/// A string whose end may have been left in the file.
struct SplitText {
    std::string Text;
    std::string_view Payload;  ///< The rest of a base64 data URI, or empty.
};

/// A file's JSON, copied so that the parser may read past its end.
///
/// The payloads of base64 URIs, which can be nearly all of a file, are neither copied nor parsed: each stays in the
/// file, and the copy has a number in its place.
class JsonText {
public:
    /// The number of readable bytes after the text.
    static constexpr std::size_t Padding = 64;

    /// Payloads are views of `json`.
    explicit JsonText(std::string_view json);

    std::string_view Get() const { return std::string_view(padded_).substr(0, padded_.size() - Padding); }

    /// The URI that a `uri` string of the text stands for.
    SplitText RestoreUri(std::string_view text) const;

    /// Reads each byte that is not part of a UTF-8 character as Latin-1.
    void RepairEncoding();

private:
    std::string padded_;
    std::vector<std::string_view> payloads_;
};

}  // namespace maquette::formats::json
