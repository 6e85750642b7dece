#include "maquette/graphics/vertex_declaration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

constexpr int LargestStride = 2048;  // What every Vulkan device supports.
constexpr int UsageIndexCount = 16;

int GetEnd(const VertexElement& element) {
    return std::clamp(element.Offset, 0, LargestStride) + GetSize(element.Format);
}

int GetNaturalStride(std::span<const VertexElement> elements) {
    int end = 0;
    for (const VertexElement& element : elements) end = std::max(end, GetEnd(element));
    return (end + 3) / 4 * 4;
}

void CheckElement(std::span<const VertexElement> elements, std::size_t index, int stride) {
    const VertexElement& element = elements[index];
    const auto refuse = [index](std::string_view cause) {
        throw ArgumentException(fmt::format("Vertex element {} {}.", index, cause));
    };
    if (!IsValid(element.Format)) refuse("has no valid format");
    if (element.Usage > VertexElementUsage::TessellateFactor) refuse("has no valid usage");
    if (element.UsageIndex < 0 || element.UsageIndex >= UsageIndexCount) refuse("needs a usage index from 0 to 15");
    if (element.Offset < 0 || GetEnd(element) > stride) refuse(fmt::format("lies outside the stride of {}", stride));
    if (element.Offset % 4 != 0) refuse("has an offset that is not a multiple of 4");
    for (const VertexElement& earlier : elements.first(index)) {
        if (earlier.Usage == element.Usage && earlier.UsageIndex == element.UsageIndex) {
            refuse("repeats the usage and index of an earlier one");
        }
        if (earlier.Offset < GetEnd(element) && element.Offset < GetEnd(earlier)) refuse("overlaps an earlier one");
    }
}

}  // namespace

struct VertexDeclaration::Layout {
    int Stride = 0;
    std::vector<VertexElement> Elements;
    std::size_t Hash = 0;
};

VertexDeclaration::VertexDeclaration(int vertexStride, std::span<const VertexElement> elements) {
    if (elements.empty()) throw ArgumentNullException("A vertex declaration needs at least one element.");
    if (vertexStride <= 0 || vertexStride > LargestStride || vertexStride % 4 != 0) {
        throw ArgumentOutOfRangeException(
            fmt::format("A vertex stride is a multiple of 4 up to {}, not {}.", LargestStride, vertexStride));
    }
    auto hash = static_cast<std::size_t>(vertexStride);
    for (std::size_t index = 0; index < elements.size(); ++index) {
        CheckElement(elements, index, vertexStride);
        const VertexElement& element = elements[index];
        hash = hash * 1000003 + static_cast<std::size_t>(element.Offset << 16 | static_cast<int>(element.Format) << 8 |
                                                         static_cast<int>(element.Usage) << 4 | element.UsageIndex);
    }
    layout_ = std::make_shared<const Layout>(Layout{vertexStride, {elements.begin(), elements.end()}, hash});
}

VertexDeclaration::VertexDeclaration(std::span<const VertexElement> elements)
    : VertexDeclaration(GetNaturalStride(elements), elements) {}

VertexDeclaration::VertexDeclaration(std::initializer_list<VertexElement> elements)
    : VertexDeclaration(std::span(elements.begin(), elements.size())) {}

VertexDeclaration::VertexDeclaration(int vertexStride, std::initializer_list<VertexElement> elements)
    : VertexDeclaration(vertexStride, std::span(elements.begin(), elements.size())) {}

int VertexDeclaration::GetVertexStride() const { return layout_->Stride; }

std::span<const VertexElement> VertexDeclaration::GetVertexElements() const { return layout_->Elements; }

const VertexElement* VertexDeclaration::Find(VertexElementUsage usage, int usageIndex) const {
    for (const VertexElement& element : layout_->Elements) {
        if (element.Usage == usage && element.UsageIndex == usageIndex) return &element;
    }
    return nullptr;
}

std::size_t VertexDeclaration::GetHashCode() const { return layout_->Hash; }

bool VertexDeclaration::operator==(const VertexDeclaration& other) const {
    return layout_ == other.layout_ ||
           (layout_->Stride == other.layout_->Stride && layout_->Elements == other.layout_->Elements);
}

}  // namespace maquette
