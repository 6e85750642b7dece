// The peak of resident memory during a load, mapped pages included, as a multiple of the file's size.

#include <filesystem>
#include <functional>

#include "harness.hpp"
#include "load_workloads.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/model/model.hpp"

namespace maquette::bench {
namespace {

constexpr double MostForModelData = 1.5;

ModelData LoadWorkload(const GltfFiles& files, bool mapped) {
    return LoadModelData(FolderSource(files.GetFolder(), {.MapFiles = mapped}), files.GetName());
}

double MeasurePeak(const GltfFiles& files, const std::function<void()>& work) {
    const MemoryWatch watch;
    work();
    return static_cast<double>(watch.GetPeakGrowth()) /
           static_cast<double>(std::filesystem::file_size(files.GetPath()));
}

void ReadLoads(const std::string& what, GltfWorkload workload, std::vector<Reading>& readings) {
    const GltfFiles files(workload);
    LoadWorkload(files, false);  // Pages in the code.
    for (const bool mapped : {false, true}) {
        const double peak = MeasurePeak(files, [&] { LoadWorkload(files, mapped); });
        readings.push_back(
            {"Peak of loading " + what + (mapped ? ", mapped" : ", read"), peak, "x file", MostForModelData});
    }

    // A software driver's buffers and textures count too, and so do decoded images.
    const GraphicsDevice device({.Width = 1, .Height = 1});
    const double peak = MeasurePeak(files, [&] { const Model model(device, LoadWorkload(files, false)); });
    readings.push_back({"The same, read and built into a Model", peak, "x file"});
}

std::vector<Reading> ReadLoadMemory() {
    std::vector<Reading> readings;
    ReadLoads("a GLB of a million triangles", GltfWorkload::Glb, readings);
    ReadLoads("a GLB with a texture", GltfWorkload::Textured, readings);
    return readings;
}

}  // namespace

void AddLoadMemoryGauges(Suite& suite) { suite.Gauges.push_back({"load_memory", ReadLoadMemory}); }

}  // namespace maquette::bench
