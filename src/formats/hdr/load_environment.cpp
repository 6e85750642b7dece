#include "maquette/formats/load_environment.hpp"

#include "asset/environment/filter.hpp"
#include "formats/hdr/environment_cache.hpp"
#include "formats/hdr/radiance.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/text.hpp"

namespace maquette {
namespace {

EnvironmentData ReadEnvironment(const FileSource& source, const std::string& resolved,
                                const EnvironmentOptions& options) {
    const Bytes file = source.Read(resolved, options.Limits);
    const std::string_view contents = formats::AsText(file);
    const hdr::Picture picture = hdr::DecodeRadiance(contents, source.Describe(resolved), options.Limits);

    const std::shared_ptr<const Executor> executor = options.Executor ? options.Executor : Executor::Parallel();
    const environment::Panorama panorama{picture.Width, picture.Height, picture.Pixels};
    EnvironmentMaps data = environment::BeginEnvironment(panorama, options.CubeSize, *executor);
    const hdr::CacheEntry entry(options.CacheFolder.value_or(detail::GetDefaultCacheFolder()), contents,
                                options.CubeSize);
    if (!entry.Read(data)) {
        environment::FilterCubes(panorama, *executor, data);
        entry.Write(data);
    }
    return ToEnvironmentData(std::move(data));
}

}  // namespace

EnvironmentData LoadEnvironment(const FileSource& source, std::string_view name, const EnvironmentOptions& options) {
    environment::CheckCubeSize(options.CubeSize);
    const std::string resolved = ResolveReference("", name);
    return formats::RefuseIfOutOfMemory(source.Describe(resolved), "", "load the environment",
                                        [&] { return ReadEnvironment(source, resolved, options); });
}

}  // namespace maquette
