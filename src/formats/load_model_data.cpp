#include "maquette/formats/load_model_data.hpp"

#include "asset/levels_of_detail.hpp"
#include "asset/scale_lengths.hpp"
#include "asset/scene_counts.hpp"
#include "formats/cnb/read_cnb.hpp"
#include "formats/cnj/read_cnj.hpp"
#include "formats/detect_format.hpp"
#include "formats/gltf/read_gltf.hpp"
#include "formats/load_context.hpp"
#include "formats/model_costs.hpp"
#include "formats/out_of_memory.hpp"
#include "formats/xnb/read_xnb.hpp"

namespace maquette {
namespace {

ModelData ReadModel(formats::LoadContext& context) {
    const Bytes file = context.ReadFile(context.GetName());
    ModelData model;
    switch (formats::DetectFormat(context, file)) {
        case formats::ModelFormat::Cnb: model = formats::cnb::ReadCnb(context, file); break;
        case formats::ModelFormat::Gltf: model = formats::gltf::ReadGltf(context, file); break;
        case formats::ModelFormat::Xnb: model = formats::xnb::ReadXnb(context, file); break;
        case formats::ModelFormat::Cnj: model = formats::cnj::ReadCnj(context, file); break;
        case formats::ModelFormat::SkinnedModel: model = formats::cnj::ReadSkinnedModel(context, file); break;
    }
    return model;
}

void ApplyUnitScale(formats::LoadContext& context, ModelData& model) {
    try {
        ScaleModelLengths(model, context.GetOptions().UnitScale,
                          [&](std::uint64_t bytes) { context.Spend(bytes, 1, {}); });
    } catch (const ArgumentOutOfRangeException& failure) {
        context.Fail("unit-scale-invalid", {}, "the unit scale cannot be used. {}", failure.what());
    }
}

}  // namespace

ModelData LoadModelData(const FileSource& source, std::string_view name, const LoadOptions& options) {
    formats::LoadContext context(source, ResolveReference("", name), options);
    return formats::RefuseIfOutOfMemory(context.GetFile(), "", "load the model", [&] {
        ModelData model = ReadModel(context);
        model.File = context.GetFile();
        formats::SpendOnPlacements(context, model);
        model.Validate();
        formats::SpendOnSharing(context, model);
        ApplyUnitScale(context, model);
        if (options.LevelsOfDetail > 0) context.Spend(BoundMissingLevelBytes(model), 1, {});
        AddMissingLevels(model, options.LevelsOfDetail, options.Executor.get());
        // After the entries that a compiled file stores.
        for (const Diagnostic& entry : context.TakeReport()) {
            model.Report.Add(entry.Severity, entry.Code, entry.Subject, entry.Message);
        }
        model.Report.Counts = CountScene(model);
        if (options.Strict) model.Report.RefuseWarnings(model.File);
        return model;
    });
}

}  // namespace maquette
