#include "maquette/core/report.hpp"

#include <fmt/core.h>

#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette {

std::string_view ToString(Severity severity) { return severity == Severity::Warning ? "warning" : "info"; }

void Report::Add(Severity severity, std::string code, std::string subject, std::string message) {
    entries_.push_back({severity, std::move(code), std::move(subject), std::move(message)});
}

const Diagnostic* Report::Find(std::string_view code) const {
    for (const Diagnostic& entry : entries_) {
        if (entry.Code == code) return &entry;
    }
    return nullptr;
}

void Report::RefuseWarnings(std::string_view file) const {
    for (const Diagnostic& entry : entries_) {
        if (entry.Severity != Severity::Warning) continue;
        throw ContentLoadException(entry.Code, std::string(file), entry.Subject,
                                   entry.Message + " (the strict option refuses warnings)");
    }
}

const Diagnostic& Report::operator[](std::size_t index) const {
    if (index >= entries_.size()) {
        throw ArgumentOutOfRangeException(fmt::format("The report has {} entries, so no entry {}.", size(), index));
    }
    return entries_[index];
}

}  // namespace maquette
