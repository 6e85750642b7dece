#pragma once

#include <cstdint>
#include <string>

#include "maquette/core/limits.hpp"

namespace maquette {

/// What is expanded. A plain picture compresses without bound, so even the smallest file of images may expand further.
enum class Expansion : std::uint8_t { Model, Images };

/// The bytes that files may expand to: Limits::MaxExpandedBytes, of which small files get only a share in proportion
/// to their size. Raising the limit raises the share.
class ExpansionLimit {
public:
    /// All of the limit, for data that came from no file.
    explicit ExpansionLimit(const Limits& limits) : most_(limits.MaxExpandedBytes), bytes_(most_) {}
    ExpansionLimit(const Limits& limits, Expansion kind, std::uint64_t fileBytes);

    std::uint64_t GetBytes() const { return bytes_; }

    /// Ends a sentence such as "it needs more than ...".
    std::string Describe() const;

private:
    std::uint64_t most_;
    std::uint64_t bytes_;
    std::uint64_t fileBytes_ = 0;
};

}  // namespace maquette
