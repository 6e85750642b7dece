#include "convert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "console.hpp"
#include "content_path.hpp"
#include "convert_choices.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "output_files.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

void PrintConversionReport(std::string_view file, const Report& report, bool all) {
    if (!all) return PrintWarnings(file, report, "--all");
    for (const Diagnostic& entry : report) {
        const std::string line = fmt::format("{}: {}", file, DescribeDiagnostic(entry));
        (entry.Severity == Severity::Warning ? PrintWarning : PrintNote)(line);
    }
}

/// Every file of a model lies beside the one that was asked for. `name` is that one's name in the content root.
std::vector<OutputFile> PlaceFiles(const EncodedModel& encoded, const std::string& output, const std::string& name) {
    const std::string folder = output.substr(0, output.rfind('/') + 1);
    const std::string named = ResolveReference("", name);
    std::vector<OutputFile> files;
    files.reserve(encoded.Files.size());
    for (const EncodedFile& file : encoded.Files) {
        const std::string path = file.Name == named ? output : folder + file.Name.substr(file.Name.rfind('/') + 1);
        files.push_back({path, file.Contents});
    }
    return files;
}

/// A sidecar's name may be that of a file which the input needs. Only a model that replaces itself may change those.
void ProtectInputs(const ConvertOptions& options, const InputFiles& inputs, std::span<const OutputFile> files) {
    std::error_code missing;
    if (std::filesystem::equivalent(options.Input, options.Output, missing)) return;
    for (const OutputFile& file : files) {
        if (!inputs.Contains(file.Path)) continue;
        const Bytes old = ReadNamedFile(file.Path, options.Model.Load.Limits);
        if (!std::ranges::equal(old, file.Contents)) inputs.RefuseAsOutput(file.Path);
    }
}

/// The last `modelCount` files are models, and the others their sidecars.
void PrintWrittenFiles(std::span<const OutputFile> files, std::size_t modelCount, bool all) {
    const std::size_t sidecarCount = all ? 0 : files.size() - modelCount;
    std::string text;
    for (const OutputFile& file : files.subspan(sidecarCount)) {
        text += fmt::format("{} ({})\n", ToPrintable(file.Path), CountBytes(file.Contents.size()));
    }
    std::uint64_t bytes = 0;
    for (const OutputFile& file : files.first(sidecarCount)) bytes += file.Contents.size();
    if (sidecarCount > 0) {
        text += fmt::format("and {} ({})\n", Count(sidecarCount, "sidecar", "sidecars"), CountBytes(bytes));
    }
    PrintResult(text);
}

}  // namespace

void Convert(const ConvertOptions& options) {
    InputFiles inputs;
    ModelData model = LoadModel(options.Input, options.Model, inputs);
    const std::string name = FindOutputName(options.Output, options.Model.Load.Root);
    PrintConversionReport(model.File, model.Report, options.All);
    if (const std::optional<int> variant = ResolveChoice(model, "variant", model.Variants, options.Model.Variant)) {
        KeepVariant(model, *variant);
    }
    if (const std::optional<int> clip = ResolveChoice(model, "clip", model.Clips, options.Model.Clip)) {
        KeepClip(model, *clip);
        if (options.FreezesPose) FreezeClip(model, options.Model.Time);
    }
    if (options.Levels) model.GenerateLevels(*options.Levels);

    const EncodedModel encoded = EncodeModelData(model, name,
                                                 {.Strict = options.Model.Load.Strict,
                                                  .Compress = options.Compress,
                                                  .AcceptWarnings = options.AcceptWarnings,
                                                  .Limits = options.Model.Load.Limits});
    PrintConversionReport(options.Output, encoded.Report, options.All);
    const std::vector<OutputFile> files = PlaceFiles(encoded, options.Output, name);
    ProtectInputs(options, inputs, files);
    WriteOutputs(files);
    PrintWrittenFiles(files, encoded.ModelCount, options.All);
}

}  // namespace maquette::command
