#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/prototype.hpp"

namespace maquette::detail {

/// Numbers a scene's kinds of part, and the lists of them that meshes have. Equal ones have one number, which is free
/// again once its last user has released it.
class KindTable {
public:
    using Kind = Prototype::DrawKind;

    /// A list that is not shared can be given other kinds under the same number.
    std::uint32_t AcquireList(std::span<const Kind> kinds, bool isShared);
    void ReleaseList(std::uint32_t list);
    bool IsShared(std::uint32_t list) const { return listUses_[list].IsShared; }
    void RewriteList(std::uint32_t list, std::span<const Kind> kinds);

    /// Brings the kinds up to date with .fx files that were reloaded, and returns whether there were any.
    bool NoticeReloads();
    /// Brings the ranks up to date.
    void Rank();

    std::span<const std::uint32_t> GetList(std::uint32_t list) const { return lists_[list]; }
    std::size_t GetListCount() const { return lists_.size(); }
    const Kind& GetKind(std::uint32_t kind) const { return kinds_[kind]; }
    std::uint32_t GetRank(std::uint32_t kind) const { return ranks_[kind]; }
    std::uint32_t GetKindCount() const { return static_cast<std::uint32_t>(kinds_.size()); }

private:
    using List = std::vector<std::uint32_t>;

    struct KindUse {
        std::size_t Users = 0;
        std::size_t Hash = 0;
        std::uint64_t Birth = 0;  ///< Orders the kinds, so that no picture depends on addresses.
    };
    struct ListUse {
        std::size_t Users = 0;
        bool IsShared = false;
    };
    /// A kind while they are being sorted. Its pipeline and its material end up as the first birth among their kinds.
    struct Sorted {
        std::uint64_t Pipeline;
        std::uint64_t Material;
        std::uint64_t Birth;
        std::uint32_t Kind;
    };

    List AcquireKinds(std::span<const Kind> kinds);
    std::uint32_t AcquireKind(const Kind& kind);
    void ReleaseKinds(const List& list);
    void NumberByBirth(std::uint64_t Sorted::*group);

    std::vector<Kind> kinds_;
    std::vector<KindUse> kindUses_;
    std::vector<std::uint32_t> freeKinds_;
    std::unordered_multimap<std::size_t, std::uint32_t> kindsByHash_;
    std::vector<std::uint32_t> reloadable_;  // The kinds that have an .fx, as of Rank.
    std::uint64_t births_ = 0;

    std::vector<List> lists_;
    std::vector<ListUse> listUses_;
    std::vector<std::uint32_t> freeLists_;
    std::map<List, std::uint32_t> sharedLists_;

    std::vector<std::uint32_t> ranks_;
    std::vector<Sorted> sorted_;
    bool isRanked_ = true;
};

}  // namespace maquette::detail
