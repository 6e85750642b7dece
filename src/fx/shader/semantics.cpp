#include "fx/shader/semantics.hpp"

#include <algorithm>
#include <utility>

#include "formats/text.hpp"

namespace maquette::fx::shader {
namespace {

constexpr std::string_view CentroidSuffix = "_CENTROID";
constexpr int MaxSemanticIndex = 99999;

}  // namespace

Semantic ParseSemantic(std::string_view text) {
    std::string name = formats::ToUpper(text);
    for (const std::string_view suffix : {CentroidSuffix, std::string_view("_PP")}) {
        if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
    }
    Semantic semantic{std::string(formats::TrimEnd(name, "0123456789"))};
    for (const char digit : name.substr(semantic.Name.size())) {
        semantic.Index = std::min(semantic.Index * 10 + (digit - '0'), MaxSemanticIndex);
    }
    if (semantic.Name == "SPECULAR") ++semantic.Index;
    constexpr std::pair<std::string_view, std::string_view> aliases[] = {
        {"SV_POSITION", "POSITION"},     {"POSITIONT", "POSITION"},
        {"SV_TARGET", "COLOR"},          {"DIFFUSE", "COLOR"},
        {"SPECULAR", "COLOR"},           {"SV_DEPTH", "DEPTH"},
        {"BLENDWEIGHTS", "BLENDWEIGHT"}, {"BITANGENT", "BINORMAL"}};
    for (const auto& [alias, meaning] : aliases) {
        if (semantic.Name == alias) semantic.Name = meaning;
    }
    return semantic;
}

bool IsCentroid(std::string_view text) { return formats::ToUpper(text).ends_with(CentroidSuffix); }

std::string ToString(const Semantic& semantic) { return semantic.Name + std::to_string(semantic.Index); }

std::optional<VertexElementUsage> FindUsage(const Semantic& semantic) {
    // In the order of VertexElementUsage.
    constexpr std::string_view names[] = {"POSITION", "COLOR",        "TEXCOORD",    "NORMAL", "BINORMAL",
                                          "TANGENT",  "BLENDINDICES", "BLENDWEIGHT", "DEPTH",  "FOG",
                                          "PSIZE",    "SAMPLE",       "TESSFACTOR"};
    const auto* found = std::ranges::find(names, semantic.Name);
    if (found == std::end(names)) return std::nullopt;
    return static_cast<VertexElementUsage>(found - names);
}

}  // namespace maquette::fx::shader
