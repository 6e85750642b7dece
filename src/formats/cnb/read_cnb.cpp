#include "formats/cnb/read_cnb.hpp"

#include "formats/cnb/compiled_layout.hpp"
#include "formats/cnb/compiled_model.hpp"
#include "formats/cnb/model_schema1.hpp"
#include "formats/cnb/model_schema2.hpp"

namespace maquette::formats::cnb {
namespace {

ModelData ReadAnySchema(LoadContext& context, const Container& container) {
    if (container.HasGameType(CompiledTypeName)) return ReadCompiledModel(context, container);
    if (container.GetType() != AssetType::Model) {
        context.Fail("not-a-model", {}, "this CNB file holds {}, not a model; name a model's file",
                     container.DescribeType());
    }
    container.RequireSchema(2);
    return container.GetSchema() == 1 ? ReadModelSchema1(context, container) : ReadModelSchema2(context, container);
}

}  // namespace

ModelData ReadCnb(LoadContext& context, const Bytes& file) {
    ModelData model = ReadAnySchema(context, Container(context, file));
    model.Format = "cnb";
    return model;
}

}  // namespace maquette::formats::cnb
