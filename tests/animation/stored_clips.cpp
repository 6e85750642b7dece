#include "animation/stored_clips.hpp"

#include <simdjson.h>

#include <cstdint>
#include <cstring>
#include <set>
#include <string>

namespace maquette::test {
namespace {

std::string_view FindJson(std::string_view file) {
    if (!file.starts_with("glTF")) return file.substr(file.find('{'));
    std::uint32_t size = 0;
    std::memcpy(&size, file.substr(12, 4).data(), sizeof(size));
    return file.substr(20, size);
}

std::size_t CountDataBytes(simdjson::dom::element accessor) {
    const std::string_view type = accessor["type"];
    const std::uint64_t component = accessor["componentType"];
    const std::size_t size = component <= 5121 ? 1 : component <= 5123 ? 2 : 4;
    return std::uint64_t(accessor["count"]) * size * (type == "SCALAR" ? 1 : static_cast<std::size_t>(type[3] - '0'));
}

}  // namespace

std::vector<std::size_t> CountStoredClipBytes(std::string_view file) {
    simdjson::dom::parser parser;
    const simdjson::dom::element root = parser.parse(std::string(FindJson(file)));
    std::vector<std::size_t> sizes;
    for (const simdjson::dom::element animation : root["animations"]) {
        std::size_t size = simdjson::minify(animation).size();
        std::set<std::uint64_t> accessors;
        std::set<std::uint64_t> views;
        for (const simdjson::dom::element sampler : animation["samplers"]) {
            accessors.insert({std::uint64_t(sampler["input"]), std::uint64_t(sampler["output"])});
        }
        for (const std::uint64_t index : accessors) {
            const simdjson::dom::element accessor = root["accessors"].at(index);
            size += simdjson::minify(accessor).size() + CountDataBytes(accessor);
            if (accessor["bufferView"].is_uint64()) views.insert(std::uint64_t(accessor["bufferView"]));
        }
        for (const std::uint64_t view : views) size += simdjson::minify(root["bufferViews"].at(view).value()).size();
        sizes.push_back(size);
    }
    return sizes;
}

}  // namespace maquette::test
