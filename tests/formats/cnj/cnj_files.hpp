#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/cnb/cnb_file.hpp"
#include "formats/cnj/tracks.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {

using formats::cnj::TransformKey;

/// The corners (0,0,0), (1,0,0) and (0,1,0), facing +Z, in the layout of a stride. All follow `joint`.
Bytes PackTriangle(std::uint32_t stride, std::uint8_t joint = 1, float weight = 1);

/// Joint 0 at (0,1,0), and its child, joint 1, at (0,3,0).
Bytes PackSkeleton();

/// Two seconds in which joint 1 moves 4 along X.
Bytes PackBinaryClip();

/// How far those triangles have moved on average, at rest or at a time of a clip.
Vector3 FindShift(const ModelData& model, int clip = -1, float seconds = 0);

testing::AssertionResult IsAt(const Vector3& point, const Vector3& expected);

/// A content root that holds "i.bin", a triangle's indices; "v16.bin" to "v80.bin", its vertices; "skeleton.bin",
/// "clip.bin", and the texture "t.png". JSON is written with single quotes.
class CnjFiles : public FileSource {
public:
    CnjFiles();

    bool Exists(std::string_view name) const override { return files_.Exists(name); }
    Bytes Read(std::string_view name, const Limits& limits) const override { return files_.Read(name, limits); }
    std::vector<std::string> List(std::string_view folder) const override { return files_.List(folder); }

    void Add(const std::string& name, const Bytes& contents) { files_.Add(name, contents); }
    void Add(const std::string& name, std::string_view text) { files_.Add(name, text); }
    void AddJson(const std::string& name, std::string json);

    /// A mesh entry for the triangle, with more members.
    static std::string Entry(std::string_view members = "", int stride = 32);

    /// Loads a version 2 model with these entries and other members.
    ModelData Load(std::string_view entries, std::string_view members = "",
                   const LoadOptions& options = {.Strict = true});

    /// Why a strict Load fails, as "code at place".
    std::string Refuse(std::string_view entries, std::string_view members = "");

    /// The lengths that a sidecar can be cut to, and a strict Load still succeed.
    std::vector<std::size_t> FindLoadableCuts(const std::string& sidecar, std::string_view entries,
                                              std::string_view members = "");

private:
    MemorySource files_;
};

}  // namespace maquette::test
