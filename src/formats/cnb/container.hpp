#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/cnb/chunk_io.hpp"
#include "formats/cnb/container_layout.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::cnb {

/// A file that keeps every rule of the container, with its chunks expanded. Stored chunks are slices of the file.
class Container {
public:
    /// Borrows `context`.
    Container(LoadContext& context, const Bytes& file);

    AssetType GetType() const { return type_; }
    std::uint32_t GetSchema() const { return schema_; }
    /// Whether it holds the game's own type of this name. The number alone is only a hash.
    bool HasGameType(std::string_view name) const { return type_ == GetGameType(name) && typeName_ == name; }
    /// Such as "a Texture2D", for messages.
    std::string DescribeType() const;

    /// Refuses a schema above `newest`.
    void RequireSchema(std::uint32_t newest) const;
    /// Refuses a mandatory chunk that is not CMET, XREF or one of `known`.
    void RequireKnownChunks(const std::vector<std::string_view>& known) const;

    /// Every chunk with this id, by ordinal.
    std::span<const Bytes> GetAll(std::string_view id) const;
    /// Refuses the file unless it has exactly one.
    ChunkReader Open(std::string_view id) const;
    /// Refuses the file if it has more than one.
    std::optional<ChunkReader> OpenOptional(std::string_view id) const;
    /// Refuses the file if it has no chunk with this ordinal.
    ChunkReader Open(std::string_view id, std::size_t ordinal) const;

    /// The names already have the prefix of a built tree that was moved into a subfolder.
    const std::vector<Reference>& GetReferences() const { return references_; }

private:
    struct Group {
        std::vector<Bytes> Chunks;
        bool Mandatory = false;
    };

    void ReadMetadata();
    void ReadReferences();

    LoadContext* context_;
    AssetType type_ = AssetType::Unstated;
    std::uint32_t schema_ = 0;
    std::string typeName_;
    std::string contentName_;
    std::map<std::string, Group, std::less<>> groups_;
    std::vector<Reference> references_;
};

}  // namespace maquette::formats::cnb
