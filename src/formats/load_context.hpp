#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "asset/expansion.hpp"
#include "maquette/core/report.hpp"
#include "maquette/formats/load_model_data.hpp"

namespace maquette::formats {

/// A place in a file, such as "meshes[2].primitives[0]". It becomes text only if a message needs it.
struct Place {
    std::string_view Name;
    std::int64_t Index = -1;
    std::string_view Member;
    std::int64_t MemberIndex = -1;

    Place With(std::string_view member, std::int64_t index = -1) const { return {Name, Index, member, index}; }
    std::string ToString() const;
};

/// The place of an element of an array.
template <class Integer>
Place At(std::string_view array, Integer index) {
    return {array, static_cast<std::int64_t>(index)};
}

/// Text from a file, in quotes and fit for a one-line message: cut short, and without control characters.
std::string Quote(std::string_view text);

/// What every part of one load shares: where files come from, what may be spent, and the report. For one thread.
class LoadContext {
public:
    /// Borrows `source` and `options`. `name` is the model's name in the source.
    LoadContext(const FileSource& source, std::string name, const LoadOptions& options);

    const FileSource& GetSource() const { return *source_; }
    const std::string& GetName() const { return name_; }
    /// What messages call the model.
    const std::string& GetFile() const { return file_; }
    const LoadOptions& GetOptions() const { return *options_; }
    const Limits& GetLimits() const { return options_->Limits; }
    const Executor& GetExecutor() const { return *executor_; }

    /// Refuses the file.
    template <class... Arguments>
    [[noreturn]] void Fail(std::string_view code, const Place& place, fmt::format_string<const Arguments&...> cause,
                           const Arguments&... arguments) const {
        Throw(code, place, cause, fmt::make_format_args(arguments...));
    }

    /// Reports a repair, an approximation or a loss. `code` must be a literal.
    template <class... Arguments>
    void Warn(std::string_view code, const Place& place, fmt::format_string<const Arguments&...> message,
              const Arguments&... arguments) {
        Add(Severity::Warning, code, place, message, fmt::make_format_args(arguments...));
    }

    /// Reports something that the format provides for. `code` must be a literal.
    template <class... Arguments>
    void Inform(std::string_view code, const Place& place, fmt::format_string<const Arguments&...> message,
                const Arguments&... arguments) {
        Add(Severity::Info, code, place, message, fmt::make_format_args(arguments...));
    }

    /// Reads a file of the source, and counts it. Read each once.
    Bytes ReadFile(std::string_view name);

    /// From the first call on, what may be spent is in proportion to the bytes counted. A writer counts none.
    void CountFile(std::uint64_t size, Expansion kind = Expansion::Model);

    /// Counts memory against Limits::MaxExpandedBytes. Call it before allocating.
    void Spend(std::uint64_t count, std::uint64_t bytesEach, const Place& place);

    /// Gives back what was spent on working memory that is free again.
    void Refund(std::uint64_t bytes) { spentBytes_ -= bytes; }

    /// For data that is used in place, and so scanned or uploaded each time that the file names it. As much as the
    /// files hold is free, and the rest is spent.
    void Borrow(std::uint64_t count, std::uint64_t bytesEach, const Place& place);

    /// Refuses more things of one kind than Limits::MaxCount, or than an int can index.
    void CheckCount(std::uint64_t count, const Place& place) const;

    /// The element that a reference in the file names. `what` is its kind, such as "accessor".
    template <class T>
    const T& Lookup(const std::vector<T>& elements, int index, std::string_view what, const Place& place) const {
        if (index < 0 || static_cast<std::size_t>(index) >= elements.size()) {
            FailLookup(elements.size(), index, what, place);
        }
        return elements[static_cast<std::size_t>(index)];
    }

    /// Ends the report. Each code has its first entries, and then one that counts the rest.
    Report TakeReport();

private:
    struct Tally {
        std::string_view Code;
        maquette::Severity Severity;
        std::size_t Count;
    };

    [[noreturn]] void Throw(std::string_view code, const Place& place, fmt::string_view cause,
                            fmt::format_args arguments) const;
    [[noreturn]] void FailLookup(std::size_t count, int index, std::string_view what, const Place& place) const;
    void Add(Severity severity, std::string_view code, const Place& place, fmt::string_view message,
             fmt::format_args arguments);

    const FileSource* source_;
    const LoadOptions* options_;
    std::shared_ptr<const Executor> executor_;
    std::string name_;
    std::string file_;
    ExpansionLimit limit_;
    std::uint64_t fileBytes_ = 0;
    std::uint64_t borrowedBytes_ = 0;  ///< At most fileBytes_.
    std::uint64_t spentBytes_ = 0;
    Report report_;
    std::vector<Tally> tallies_;
};

}  // namespace maquette::formats
