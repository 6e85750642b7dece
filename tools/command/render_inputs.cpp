#include "render_inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

#include "content_path.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

std::string ReadList(const std::string& list) {
    const std::unique_ptr<std::FILE, CloseFile> opened(list == "-" ? nullptr : std::fopen(list.c_str(), "rb"));
    std::FILE* file = list == "-" ? stdin : opened.get();
    std::string text;
    std::array<char, 16384> block{};
    while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
        text.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    }
    if (file == nullptr || std::ferror(file) != 0) {
        throw Exception(fmt::format("{}: cannot read the list: {}", list, std::generic_category().message(errno)));
    }
    return text;
}

/// No path holds a NUL, so one shows that they part the list. Then every other byte belongs to a name.
std::vector<std::string> SplitList(std::string_view text) {
    const bool hasLines = text.find('\0') == std::string_view::npos;
    if (hasLines && text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::vector<std::string> paths;
    while (!text.empty()) {
        std::string_view path = text.substr(0, text.find(hasLines ? '\n' : '\0'));
        text.remove_prefix(std::min(path.size() + 1, text.size()));
        if (hasLines && path.ends_with('\r')) path.remove_suffix(1);
        if (path.find_first_not_of(hasLines ? " \t" : "") != std::string_view::npos) paths.emplace_back(path);
    }
    return paths;
}

/// `open` has the real paths of the folders on the way here, each with a last slash.
void SearchFolder(const fs::path& folder, std::vector<std::string>& open, std::vector<Input>& inputs) {
    std::vector<fs::directory_entry> entries;
    try {
        const std::string real = (fs::canonical(folder) / "").string();
        if (std::ranges::any_of(open, [&real](const std::string& outer) { return outer.starts_with(real); })) return;
        entries.assign(fs::directory_iterator(folder), {});
        open.push_back(real);
    } catch (const fs::filesystem_error& error) {
        inputs.push_back({folder.string(), true, error.code().message()});
        return;
    }
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
        if (entry.path().filename().string().starts_with('.')) continue;
        std::error_code broken;
        if (entry.is_directory(broken)) {
            SearchFolder(entry.path(), open, inputs);
        } else if (HasModelExtension(entry.path().string())) {
            inputs.push_back({entry.path().string(), true});
        }
    }
    open.pop_back();
}

}  // namespace

std::vector<Input> GatherInputs(const std::vector<std::string>& paths, const std::string& list) {
    std::vector<Input> inputs;
    const auto add = [&inputs](const std::string& path) {
        std::error_code missing;
        std::vector<std::string> open;
        if (fs::is_directory(path, missing)) return SearchFolder(path, open, inputs);
        inputs.push_back({path});
    };
    std::ranges::for_each(paths, add);
    if (!list.empty()) std::ranges::for_each(SplitList(ReadList(list)), add);
    return inputs;
}

bool IsOtherContent(const Input& input, const ContentLoadException& error) {
    if (!input.WasFound || error.GetCode() != "not-a-model") return false;
    // The same code is given to a Git LFS pointer or a web page saved in a model's place, and those are failures.
    if (error.GetPlace() == "type") return ToLowerAscii(input.File).ends_with(".cnj");
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(input.File.c_str(), "rb"));
    std::string signature(3, ' ');
    return file && std::fread(signature.data(), 3, 1, file.get()) == 1 && (signature == "XNB" || signature == "CNB");
}

}  // namespace maquette::command
