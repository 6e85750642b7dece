#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace maquette {

enum class Severity {
    Info,     ///< Something was done that the format provides for, such as computing missing normals.
    Warning,  ///< Something was repaired, approximated or left out. A strict load refuses the file.
};

/// "info" or "warning".
std::string_view ToString(Severity severity);

/// One thing that a load did to a file.
struct Diagnostic {
    maquette::Severity Severity = maquette::Severity::Info;
    std::string Code;     ///< Stable; docs/diagnostics.md lists the codes.
    std::string Subject;  ///< The place in the file, such as "meshes[2].primitives[0]".
    std::string Message;

    bool operator==(const Diagnostic&) const = default;
};

/// The size of what a load built. A reader fills it in, and it does not follow later changes.
struct SceneCounts {
    std::size_t Nodes = 0;           ///< Bones.
    std::size_t MaxNodeDepth = 0;    ///< The most ancestors that a bone has.
    std::size_t MeshPlacements = 0;  ///< A mesh with GPU instances counts once.
    std::size_t DistinctMeshes = 0;
    std::size_t SharedMeshes = 0;  ///< Distinct meshes that are placed more than once.
    std::size_t GpuInstances = 0;
    std::size_t Parts = 0;  ///< Of the distinct meshes.
    std::size_t Materials = 0;
    std::size_t Images = 0;
    std::size_t Skins = 0;
    std::size_t Clips = 0;
    std::size_t Cameras = 0;
    std::size_t Lights = 0;

    bool operator==(const SceneCounts&) const = default;
};

/// Every repair, approximation and dropped feature of a load, in the order met.
class Report {
public:
    SceneCounts Counts;

    void Add(Severity severity, std::string code, std::string subject, std::string message);

    /// The first entry with this code, or null. The pointer lasts until the report changes.
    const Diagnostic* Find(std::string_view code) const;

    /// Throws the first warning, if there is one, as a ContentLoadException about `file`.
    void RefuseWarnings(std::string_view file) const;

    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    /// Throws ArgumentOutOfRangeException.
    const Diagnostic& operator[](std::size_t index) const;
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

private:
    std::vector<Diagnostic> entries_;
};

}  // namespace maquette
