#include "maquette/formats/save_model_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/cnb/write_cnb.hpp"
#include "formats/cnj/write/write_cnj.hpp"
#include "formats/gltf/write/write_glb.hpp"
#include "formats/load_context.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/text.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/core/file_output.hpp"
#include "maquette/core/file_source.hpp"

namespace maquette {
namespace {

using ModelWriter = EncodedModel (*)(const ModelData&, std::string_view name, const SaveOptions&);

ModelWriter ChooseWriter(std::string_view name) {
    const std::string extension = formats::ToLower(name.substr(std::min(name.rfind('.'), name.size())));
    if (extension == ".glb") return formats::gltf::WriteGlb;
    if (extension == ".cnb") return formats::cnb::WriteCnb;
    if (extension == ".cnj") return formats::cnj::WriteCnj;

    throw ArgumentException(
        fmt::format("A model cannot be saved as {}: the name must end in .glb, .cnb or .cnj.", formats::Quote(name)));
}

void ReportDroppedLevels(const ModelData& model, Report& report) {
    const auto count = std::ranges::count_if(model.Parts, [](const PartData& part) { return !part.Levels.empty(); });
    if (count == 0) return;
    report.Add(Severity::Warning, "levels-dropped", "",
               fmt::format("only a .cnb holds levels of detail, so those of {} were left out",
                           count == 1 ? "one part" : fmt::format("{} parts", count)));
}

}  // namespace

EncodedModel EncodeModelData(const ModelData& model, std::string_view name, const SaveOptions& options) {
    const ModelWriter write = ChooseWriter(name);
    const std::string file = ResolveReference("", name);
    return formats::RefuseIfOutOfMemory(file, "", "encode the model", [&] {
        model.Validate();
        EncodedModel encoded = write(model, file, options);
        if (write != formats::cnb::WriteCnb) ReportDroppedLevels(model, encoded.Report);
        if (options.Strict) encoded.Report.RefuseWarnings(file);
        return encoded;
    });
}

Report SaveModelData(const ModelData& model, const std::string& root, std::string_view name,
                     const SaveOptions& options) {
    const EncodedModel encoded = EncodeModelData(model, name, options);
    const std::string folder = root.empty() || root.ends_with('/') ? root : root + '/';
    std::vector<OutputFile> files;
    files.reserve(encoded.Files.size());
    for (const EncodedFile& file : encoded.Files) files.push_back({folder + file.Name, file.Contents});
    WriteFilesAtomically(files);
    return encoded.Report;
}

}  // namespace maquette
