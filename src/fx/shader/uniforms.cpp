// The block of constants is declared as `int4 constants[]` and read at the layout's own offsets, so nothing depends on
// how glslang would pack it.

#include <fmt/core.h>

#include "fx/shader/access.hpp"
#include "fx/shader/conversions.hpp"

namespace maquette::fx::shader {
namespace {

/// `count` numbers that are `stride` bytes apart.
Value LoadRun(Module& module, const BlockPlace& place, BaseType base, int count, std::uint32_t stride) {
    const auto read = [&place](std::uint32_t offset, int width) {
        return fmt::format("constants[{} + {}].{}", place.Shift, offset / 16,
                           std::string_view("xyzw").substr(offset % 16 / 4, static_cast<std::size_t>(width)));
    };
    Value bits{MakeType(BaseType::Int, count), read(place.Offset, count)};
    if (count > 1 && stride != 4) {
        std::string list;
        for (int index = 0; index < count; ++index) {
            AppendItem(list, read(place.Offset + static_cast<std::uint32_t>(index) * stride, 1));
        }
        bits.Text = fmt::format("int{}({})", count, list);
    }
    if (base == BaseType::Float) return {MakeType(base, count), fmt::format("asfloat({})", bits.Text)};
    return Convert(module, bits, MakeType(base, count));
}

std::string LoadPlain(Module& module, const Type& type, BlockPlace place) {
    const Parameter& layout = *place.Layout;
    if (!IsGrid(type)) {
        return LoadRun(module, place, type.Base, GetWidth(type), type.Rows > 1 ? layout.RowStride : layout.ColumnStride)
            .Text;
    }
    const bool byColumn = layout.RowStride == 4;
    const Type stored = byColumn ? MakeMatrixType(type.Columns, type.Rows) : MakeMatrixType(type.Rows, type.Columns);
    Values lines;
    for (int line = 0; line < stored.Rows; ++line) {
        lines.push_back(LoadRun(module, place, type.Base, stored.Columns, 4));
        place.Offset += byColumn ? layout.ColumnStride : layout.RowStride;
    }
    const std::string matrix = Assemble(module, stored, lines);
    return byColumn ? fmt::format("transpose({})", matrix) : matrix;
}

/// The statements of a function that returns the value.
std::string PrintLoader(Module& module, const Value& value, const BlockPlace& place) {
    if (IsPlain(value.Type)) return fmt::format("return {};", LoadPlain(module, value.Type, place));
    const Value located{.Type = value.Type, .Place = place};
    const std::string spelling = module.Spell(value.Type);
    if (!value.Type.Sizes.empty()) {
        const Value element = Load(module, GetElement(module, located, {MakeType(BaseType::Int), "i"}));
        return fmt::format("{} r; for (int i = 0; i < {}; ++i) r.e[i] = {}; return r;", spelling, value.Type.Sizes[0],
                           element.Text);
    }
    Values members = Split(module, located);
    for (Value& member : members) member = Load(module, member);
    return fmt::format("{} r = {}; return r;", spelling, Assemble(module, value.Type, members));
}

}  // namespace

Value LocateUniform(Module& module, int global) {
    const EffectLayout& layout = module.Effect.Layout;
    const auto index = static_cast<std::size_t>(global);
    const Parameter& parameter = layout.Parameters.at(static_cast<std::size_t>(layout.Globals.at(index).Parameter));
    module.ReadUniforms.insert(global);
    const Value located{.Type = module.Effect.Tree.Globals.at(index).Type,
                        .Uniform = global,
                        .Place = BlockPlace{&parameter, parameter.Offset}};
    return IsPlain(located.Type) ? Load(module, located) : located;
}

Value Load(Module& module, Value value) {
    if (!value.Place) return value;
    BlockPlace place = std::move(*value.Place);
    value.Place.reset();
    if (IsPlain(value.Type) && place.Shift == "0") {
        value.Text = LoadPlain(module, value.Type, place);
        return value;
    }
    value.Text = module
                     .Apply(value.Type, {{MakeType(BaseType::Int), place.Shift}},
                            [&](const Values& given) {
                                return PrintLoader(module, value, {place.Layout, place.Offset, given[0].Text});
                            })
                     .Text;
    return value;
}

}  // namespace maquette::fx::shader
