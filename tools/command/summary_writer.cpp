#include "summary_writer.hpp"

#include <fmt/core.h>

#include "json_values.hpp"
#include "model_flags.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

constexpr std::size_t MostItems = 40;
constexpr std::size_t MostOnALine = 8;
constexpr std::size_t MostNameBytes = 80;
constexpr std::size_t MostTagBytes = 100;

}  // namespace

void SummaryWriter::AddField(std::string_view label, std::string_view value) {
    if (!value.empty()) text_ += fmt::format("{:11}{}\n", label, ToPrintable(value));
}

void SummaryWriter::AddList(std::string_view heading, std::size_t count,
                            const std::function<void(SummaryItem&)>& describe) {
    if (count == 0) return;
    text_ += fmt::format("\n{} ({})\n", heading, count);
    const std::size_t shown = Limit(count, MostItems);
    for (std::size_t position = 0; position < shown; ++position) {
        SummaryItem item{.Number = position};
        describe(item);
        text_ += fmt::format("{:4}  {}\n", item.Number, ToPrintable(item.Title));
        for (const std::string& detail : item.Details) {
            if (!detail.empty()) text_ += fmt::format("        {}\n", ToPrintable(detail));
        }
    }
    if (shown < count) text_ += fmt::format("      and {} more\n", count - shown);
}

void SummaryWriter::AddReport(const Report& report) {
    AddList("Report", report.size(), [&](SummaryItem& item) {
        const Diagnostic& entry = report[item.Number];
        item.Title = fmt::format("{}: {}", ToString(entry.Severity), DescribeDiagnostic(entry));
    });
}

std::string SummaryWriter::ShowName(std::string_view name) {
    return name.empty() ? "(unnamed)" : Shorten(name, MostNameBytes);
}

std::string SummaryWriter::ShowTags(const TagValue& tags, std::string_view label) {
    if (tags.IsNull()) return {};
    JsonWriter json;
    WriteValue(json, tags);
    return fmt::format("{} {}", label, Shorten(json.GetText(), MostTagBytes));
}

std::string SummaryWriter::ShowEach(std::size_t count, const std::function<std::string(std::size_t)>& show) {
    const std::size_t shown = Limit(count, MostOnALine);
    std::string text;
    for (std::size_t index = 0; index < shown; ++index) text.append(index == 0 ? "" : ", ").append(show(index));
    return shown < count ? fmt::format("{} and {} more", text, count - shown) : text;
}

std::string SummaryWriter::GetText() const {
    return hasCut_ ? text_ + "\nSome of this is cut short; --all shows the rest.\n" : text_;
}

std::size_t SummaryWriter::Limit(std::size_t count, std::size_t most) {
    if (isComplete_ || count <= most) return count;
    hasCut_ = true;
    return most;
}

std::string SummaryWriter::Shorten(std::string_view text, std::size_t most) {
    std::size_t length = Limit(text.size(), most);
    if (length == text.size()) return std::string(text);
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
    return std::string(text.substr(0, length)) + "...";
}

}  // namespace maquette::command
