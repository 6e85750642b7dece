// Nearly every change of a random byte breaks the JSON or a buffer's length, and ends at the first check. So most
// changes here replace a whole token, or change binary data in place.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace maquette::fuzz {
namespace {

constexpr std::size_t GlbJsonStart = 20;

constexpr std::string_view Numbers[] = {"0",          "1",    "2",    "3",     "4",     "5",     "6",     "8",
                                        "12",         "16",   "255",  "256",   "4000",  "65535", "65536", "2147483647",
                                        "4294967295", "-1",   "0.5",  "1e-30", "1e-45", "1e19",  "3e38",  "-3e38",
                                        "5120",       "5121", "5122", "5123",  "5125",  "5126",  "null"};

struct Tokens {
    std::vector<std::string_view> Numbers;
    std::vector<std::string_view> Keys;
    std::vector<std::string_view> Strings;
    std::vector<std::string_view> Objects;
};

Tokens FindTokens(std::string_view json) {
    Tokens tokens;
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < json.size();) {
        std::size_t end = at + 1;
        if (json[at] == '"') {
            end = std::min(json.find('"', end), json.size() - 1) + 1;
            (json.substr(end).starts_with(':') ? tokens.Keys : tokens.Strings).push_back(json.substr(at, end - at));
        } else if (json[at] == '-' || (json[at] >= '0' && json[at] <= '9')) {
            end = std::min(json.find_first_not_of("0123456789.e+-", at), json.size());
            tokens.Numbers.push_back(json.substr(at, end - at));
        } else if (json[at] == '{') {
            open.push_back(at);
        } else if (json[at] == '}' && !open.empty()) {
            tokens.Objects.push_back(json.substr(open.back(), end - open.back()));
            open.pop_back();
        }
        at = end;
    }
    return tokens;
}

class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed) {}

    std::size_t Roll(std::size_t sides) { return random_() % sides; }

    void ChangeToken(std::string& json) {
        const Tokens tokens = FindTokens(json);
        const std::size_t kind = Roll(10);
        const auto& list = kind < 5   ? tokens.Numbers
                           : kind < 7 ? tokens.Keys
                           : kind < 8 ? tokens.Strings
                                      : tokens.Objects;
        if (list.empty()) return;
        const std::size_t index = Roll(list.size());
        // A near token is likely to be of the same kind.
        const std::size_t other = Roll(2) == 0 ? Roll(list.size()) : (index + Roll(5)) % list.size();
        std::string replacement(kind < 4 ? Numbers[Roll(std::size(Numbers))] : list[other]);
        if (kind == 5) replacement = "\"\"";
        if (kind == 8) replacement = Roll(2) == 0 ? "{}" : std::string(list[index]) + "," + replacement;
        json.replace(static_cast<std::size_t>(list[index].data() - json.data()), list[index].size(), replacement);
    }

    void ChangeInPlace(std::string& binary) {
        if (binary.size() < sizeof(float)) return;
        constexpr std::uint32_t words[] = {0,          1,          0x7F7FFFFF, 0xFF7FFFFF,
                                           0x7F800000, 0x7FC00000, 0xBF800000, 0xFFFFFFFF};
        const std::size_t at = Roll(binary.size() - sizeof(float) + 1);
        const std::size_t kind = Roll(4);
        if (kind == 0) std::memcpy(&binary[at], &words[Roll(std::size(words))], sizeof(float));
        if (kind == 1) binary[at] = static_cast<char>(Roll(256));
        if (kind == 2) binary[at] = static_cast<char>(Roll(6));
        if (kind == 3) binary[at] = static_cast<char>(binary[at] ^ (1 << Roll(8)));
    }

private:
    std::mt19937 random_;
};

void AddToWord(std::string& header, std::size_t offset, std::size_t amount) {
    std::uint32_t word = 0;
    std::memcpy(&word, &header[offset], sizeof(word));
    word += static_cast<std::uint32_t>(amount);
    std::memcpy(&header[offset], &word, sizeof(word));
}

std::string Mutate(std::string_view input, Mutator& mutator) {
    const bool isGlb = input.starts_with("glTF") && input.size() > GlbJsonStart;
    std::string header(input.substr(0, isGlb ? GlbJsonStart : 0));
    input.remove_prefix(header.size());
    std::uint32_t chunkSize = 0;
    if (isGlb) std::memcpy(&chunkSize, &header[12], sizeof(chunkSize));
    std::string json(input.substr(0, isGlb ? chunkSize : input.find("\n--file:")));
    std::string rest(input.substr(json.size()));

    const std::size_t before = json.size();
    if (mutator.Roll(5) < 2 && !rest.empty()) {
        mutator.ChangeInPlace(rest);
    } else {
        mutator.ChangeToken(json);
    }
    if (isGlb) {
        AddToWord(header, 8, json.size() - before);
        AddToWord(header, 12, json.size() - before);
    }
    return header + json + rest;
}

}  // namespace
}  // namespace maquette::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    maquette::fuzz::Mutator mutator(seed);
    if (mutator.Roll(8) == 0) return LLVMFuzzerMutate(data, size, most);
    const std::string changed = maquette::fuzz::Mutate({reinterpret_cast<const char*>(data), size}, mutator);
    const std::size_t kept = std::min(changed.size(), most);
    std::copy_n(changed.begin(), kept, data);
    return kept;
}
