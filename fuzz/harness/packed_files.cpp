#include "harness/packed_files.hpp"

#include <algorithm>

namespace maquette::fuzz {
namespace {

constexpr std::string_view Separator = "\n--file:";

std::string_view AsText(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Removes and returns what precedes `end`, and removes `end` too.
std::string_view TakeUntil(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

}  // namespace

void AppendFile(std::string& input, std::string_view name, std::string_view contents) {
    input.append(Separator).append(name).append("\n").append(contents);
}

std::string PackFiles(const EncodedModel& model) {
    std::string input(AsText(model.Files.back().Contents));
    for (const EncodedFile& file : std::span(model.Files).first(model.Files.size() - 1)) {
        AppendFile(input, file.Name, AsText(file.Contents));
    }
    return input;
}

std::shared_ptr<MemorySource> UnpackFiles(std::string_view input, std::string firstName) {
    auto source = std::make_shared<MemorySource>();
    source->Add(std::move(firstName), TakeUntil(input, Separator));
    while (!input.empty()) {
        std::string name(TakeUntil(input, "\n"));
        source->Add(std::move(name), TakeUntil(input, Separator));
    }
    return source;
}

}  // namespace maquette::fuzz
