#include "content/asset_types.hpp"

#include "content/effect_assignment.hpp"
#include "formats/image/texture_decoding.hpp"
#include "formats/texture_references.hpp"
#include "maquette/formats/load_clip.hpp"
#include "maquette/model/skinned_model.hpp"
#include "model/model_graph.hpp"
#include "model/upload_failure.hpp"

namespace maquette::detail {
namespace {

constexpr std::string_view ModelExtensions[] = {".xnb", ".cnb", "", ".cnj", ".gltf", ".glb"};
constexpr std::string_view SkinnedModelExtensions[] = {".skinnedmodel.json", ""};
constexpr std::string_view ClipExtensions[] = {".cnb", "", ".cnj", ".clip.bin"};

std::any LoadModelAsset(AssetCache& cache, const std::string& file) {
    return ReadAndBuildModel(cache, file, cache.Options);
}

std::any LoadSkinnedModelAsset(AssetCache& cache, const std::string& file) {
    return SkinnedModel(ReadAndBuildModel(cache, file, cache.Options));
}

std::any LoadClipAsset(AssetCache& cache, const std::string& file) {
    ClipAsset clip = LoadClip(*cache.Source, file, cache.Options);
    cache.ReportHiddenSources(ClipAssets, file, clip.Report);
    return clip;
}

std::any LoadTextureAsset(AssetCache& cache, const std::string& file) {
    if (Texture shared = cache.Textures.Find(file, TextureRole::Plain)) return shared;
    const std::string described = cache.Source->Describe(file);
    const Bytes encoded = cache.Source->Read(file, cache.Options.Limits);
    Report report;
    const TextureData data = image_formats::ReadTexture({encoded, described}, cache.Options.Limits, report);
    if (cache.Options.Strict) report.RefuseWarnings(described);
    try {
        return cache.Textures.Add(file, TextureRole::Plain,
                                  MakeTexture(cache.Device, data, encoded, TextureRole::Plain));
    } catch (const Exception& error) {
        throw ToUploadFailure(error, described);
    } catch (const std::bad_alloc&) {
        throw ContentLoadException("out-of-memory", described, "", "there is not enough memory to make the texture");
    }
}

}  // namespace

Model ReadAndBuildModel(AssetCache& cache, const std::string& file, const LoadOptions& options) {
    // Whether a custom effect's warning stands is not known until its source has been looked for.
    LoadOptions lenient = options;
    lenient.Strict = false;
    ModelData data = LoadModelData(*cache.Source, file, lenient);
    cache.ReportHiddenSources(ModelAssets, file, data.Report);
    const std::vector<Diagnostic> withheld = TakeCustomEffectWarnings(data.Report);
    if (options.Strict) data.Report.RefuseWarnings(data.File);

    Model model = BuildModel(cache.Device, data, options, &cache.Textures);
    AssignEffects(cache, file, options, data, withheld, Access::Get(model));
    if (options.Strict) model.GetReport().RefuseWarnings(data.File);
    return model;
}

constexpr AssetType ModelAssets{"model", ModelExtensions, LoadModelAsset};
constexpr AssetType SkinnedModelAssets{"skinned model", SkinnedModelExtensions, LoadSkinnedModelAsset};
constexpr AssetType ClipAssets{"clip", ClipExtensions, LoadClipAsset};
constexpr AssetType TextureAssets{"texture", formats::TextureExtensions, LoadTextureAsset};

}  // namespace maquette::detail
