#include "content/effect_assets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/cnj/effect_document.hpp"
#include "formats/text.hpp"
#include "formats/texture_references.hpp"
#include "model/stock_builder.hpp"
#include "model/upload_failure.hpp"

namespace maquette::detail {
namespace {

// The compiled kinds are looked for only so that the refusal can say what to do.
constexpr std::string_view EffectExtensions[] = {"", ".fx", ".cnj", ".xnb", ".mgfxo", ".fxb"};
constexpr AssetType EffectAssets{"effect", EffectExtensions, nullptr};

bool IsCompiledEffect(std::string_view contents) {
    constexpr std::string_view marks[] = {"MGFX", "KNIF", "\xCF\x0B\xF0\xBC", "\x01\x09\xFF\xFE", "\xFE\xFF\x09\x01",
                                          "XNB"};
    // A source may begin with a macro of such a name, but has no zero byte.
    return contents.substr(0, 16).find('\0') != std::string_view::npos &&
           std::ranges::any_of(marks, [&](std::string_view mark) { return contents.starts_with(mark); });
}

[[noreturn]] void RefuseEffect(const AssetCache& cache, const std::string& file, std::string_view why) {
    throw ContentLoadException("effect-source-missing", cache.Source->Describe(file), "",
                               fmt::format("{}, which Maquette cannot run; put its HLSL source beside it as {}", why,
                                           cache.Source->Describe(ReplaceWithFx(file))));
}

Effect ReadStockEffect(AssetCache& cache, const std::string& file, const Bytes& contents, const EffectOptions& given) {
    LoadOptions options = cache.Options;
    options.Strict = given.Strict;
    options.Limits = given.Limits;
    formats::LoadContext context(*cache.Source, file, options);
    const std::optional<formats::cnj::EffectDocument> document = formats::cnj::ReadEffectDocument(context, contents);
    if (!document) RefuseEffect(cache, file, "it names shaders of CNA's");

    ModelData model;
    model.File = context.GetFile();
    formats::TextureReferences references(context, model);
    const auto add = [&](const std::string& texture) { return texture.empty() ? -1 : references.Add("", texture, {}); };
    StockMaterial stock = document->Stock;
    stock.SecondMap.Image = add(document->SecondTexture);
    MaterialData& material = model.Materials.emplace_back(MaterialData{.Stock = stock});
    material.GetMap(PbrMap::BaseColor).Image = add(document->Texture);
    model.Parts.emplace_back().Material = 0;  // Only the images that some part draws are decoded.

    Report report = context.TakeReport();
    TextureBuilder textures(cache.Device, model, options, report, &cache.Textures);
    Effect effect = BuildStockEffect(cache.Device, stock, material, {}, options, textures);
    if (options.Strict) report.RefuseWarnings(model.File);
    return effect;
}

EffectAsset ReadEffect(AssetCache& cache, const std::string& file, const EffectOptions& options) {
    const Bytes contents = cache.Source->Read(file, options.Limits);
    const std::string_view text = formats::AsText(contents);
    const bool isDocument = formats::TrimStart(formats::SkipByteOrderMark(text)).starts_with('{');
    if (isDocument && !HasFxExtension(file)) {
        const Effect effect = ReadStockEffect(cache, file, contents, options);
        return {effect, effect.Clone()};
    }
    if (IsCompiledEffect(text)) {
        const std::optional<std::string> source = FileFinder(*cache.Source).Find(ReplaceWithFx(file));
        if (!source || HasFxExtension(file)) RefuseEffect(cache, file, "it is compiled for Direct3D or MonoGame");
        return LoadEffect(cache, *source, options);
    }
    const FxEffect effect(cache.Device, cache.Source, file, options);
    EffectAsset asset{effect, effect.Clone()};
    cache.AddReloadable(effect);
    return asset;
}

}  // namespace

bool HasFxExtension(std::string_view name) { return formats::ToLower(name).ends_with(".fx"); }

std::string ReplaceWithFx(const std::string& file) {
    const std::size_t last = file.find_last_of("./");
    return (last != std::string::npos && file[last] == '.' ? file.substr(0, last) : file) + ".fx";
}

EffectAsset LoadEffect(AssetCache& cache, std::string_view name, const EffectOptions& options) {
    const std::string variant =
        fmt::format("{}\r{}", fmt::join(options.Defines, "\n"), fmt::join(options.IncludeFolders, "\n"));
    const auto read = [&options](AssetCache& from, const std::string& file) {
        try {
            return ReadEffect(from, file, options);
        } catch (const ContentLoadException&) {
            throw;
        } catch (const Exception& error) {
            throw ToUploadFailure(error, from.Source->Describe(file));
        }
    };
    auto asset = std::any_cast<EffectAsset>(cache.Load(EffectAssets, name, variant, read));
    // A lenient load may have come first.
    if (const std::optional<FxEffect> fx = asset.Untouched.As<FxEffect>(); fx && options.Strict) {
        fx->GetReport().RefuseWarnings(cache.Source->Describe(fx->GetFileName()));
    }
    return asset;
}

}  // namespace maquette::detail
