#include "maquette/formats/load_environment.hpp"

#include <new>

#include "asset/environment/filter.hpp"
#include "formats/hdr/environment_cache.hpp"
#include "formats/hdr/radiance.hpp"

namespace maquette {

EnvironmentData LoadEnvironment(const FileSource& source, std::string_view name,
                                const EnvironmentOptions& options) try {
    environment::CheckCubeSize(options.CubeSize);
    const std::string resolved = ResolveReference("", name);
    const Bytes file = source.Read(resolved, options.Limits);
    const std::string_view contents(reinterpret_cast<const char*>(file.data()), file.size());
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
} catch (const std::bad_alloc&) {
    throw ContentLoadException("out-of-memory", source.Describe(name), "", "there is too little memory to load it");
}

}  // namespace maquette
