#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/asset/tag_value.hpp"
#include "maquette/core/report.hpp"

namespace maquette::command {

/// A numbered entry of a list.
struct SummaryItem {
    std::string Title;
    std::vector<std::string> Details;  ///< A line each, below the title. Empty ones are left out.
    std::size_t Number = 0;
};

/// Lays out text for a terminal, and makes all of it printable. Unless it is complete, it cuts what is long, and then
/// ends by saying how to see the rest.
class SummaryWriter {
public:
    explicit SummaryWriter(bool isComplete) : isComplete_(isComplete) {}

    /// A label and its value. Nothing if the value is empty.
    void AddField(std::string_view label, std::string_view value);
    /// A heading and the items. Nothing if there are none. `describe` finds each item's Number set to its position.
    void AddList(std::string_view heading, std::size_t count, const std::function<void(SummaryItem&)>& describe);
    void AddReport(const Report& report);

    /// "(unnamed)" for an empty one.
    std::string ShowName(std::string_view name);
    /// The label and their JSON, or nothing.
    std::string ShowTags(const TagValue& tags, std::string_view label = "tags");
    /// With commas between them.
    std::string ShowEach(std::size_t count, const std::function<std::string(std::size_t)>& show);

    std::string GetText() const;

private:
    /// How many of `count` things to show.
    std::size_t Limit(std::size_t count, std::size_t most);
    std::string Shorten(std::string_view text, std::size_t most);

    bool isComplete_;
    bool hasCut_ = false;
    std::string text_;
};

}  // namespace maquette::command
