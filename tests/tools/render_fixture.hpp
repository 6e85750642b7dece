#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "formats/gltf/gltf_file.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/math/rectangle.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {

using Words = std::vector<std::string>;

/// The unit triangle, glowing red, with a clip "Grow" that doubles its size in a second, and a camera "Close".
inline GltfFile MakeFile(float alpha = 1) {
    GltfFile file = GltfFile::Triangle("", "'material':0");
    file.Add("materials", fmt::format("{{'emissiveFactor':[1,0,0],'alphaMode':'BLEND','pbrMetallicRoughness':"
                                      "{{'baseColorFactor':[0,0,0,{}]}}}}",
                                      alpha));
    const int times = file.AddFloats("SCALAR", {0, 1});
    const int scales = file.AddFloats("VEC3", {1, 1, 1, 2, 2, 2});
    file.Add("animations", fmt::format("{{'name':'Grow','samplers':[{{'input':{},'output':{}}}],"
                                       "'channels':[{{'sampler':0,'target':{{'node':0,'path':'scale'}}}}]}}",
                                       times, scales));
    file.Add("cameras", "{'name':'Close','type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':0,'zfar':9}}");
    file.Add("nodes", "{'camera':0,'translation':[0,0,3],'scale':[2,2,2]}");
    file.Set("scenes", {"{'nodes':[0,1]}"});
    return file;
}

inline Color At(const Image& image, int x, int y) {
    return image.Pixels.at(static_cast<std::size_t>(y) * static_cast<std::size_t>(image.Width) +
                           static_cast<std::size_t>(x));
}

/// The pixels that are not wholly transparent lie in this rectangle.
inline Rectangle GetOutline(const Image& image) {
    Rectangle outline;
    for (int y = 0; y < image.Height; ++y) {
        for (int x = 0; x < image.Width; ++x) {
            if (At(image, x, y).A == 0) continue;
            outline = outline.Width == 0 ? Rectangle(x, y, 1, 1) : Rectangle::Union(outline, {x, y, 1, 1});
        }
    }
    return outline;
}

class RenderFixture : public testing::Test {
protected:
    RenderFixture() { Folder.Write("sail.glb", MakeFile().ToGlb()); }

    /// Runs in the folder, under the validation layer, whose messages would go to standard error.
    CommandResult Run(Words words, Words environment = {}) const {
        words.insert(words.begin(), "render");
        environment.emplace_back("MAQUETTE_VALIDATION=1");
        environment.push_back("MAQUETTE_CACHE_DIR=" + (Folder.GetPath() / "cache").string());
        return RunMaquette(words, {.Folder = Folder.GetPath(), .Environment = environment});
    }

    Image Read(const std::string& name) const {
        const std::string bytes = ReadWholeFile(Folder.GetPath() / name);
        return DecodeImage(std::as_bytes(std::span(bytes)), name);
    }

    Image Shoot(Words flags, const std::string& size = "64x64") {
        flags.insert(flags.end(), {"sail.glb", "-o", "out.png", "--background=transparent", "--size", size});
        Last = Run(flags);
        EXPECT_EQ(Last.Status, 0);
        EXPECT_EQ(Last.Errors, "");
        return Read("out.png");
    }

    bool Exists(const std::string& name) const { return std::filesystem::exists(Folder.GetPath() / name); }

    /// Runs a line of bash in the folder, where $0 is the command.
    CommandResult RunShell(const std::string& line) const {
        const Words environment{"MAQUETTE_CACHE_DIR=" + (Folder.GetPath() / "cache").string(), "TERM=xterm",
                                "NO_COLOR="};
        return RunProgram("/bin/bash", {"-c", line, GetCommandPath()},
                          {.Folder = Folder.GetPath(), .Environment = environment});
    }

    TemporaryFolder Folder;
    CommandResult Last;
};

}  // namespace maquette::test
