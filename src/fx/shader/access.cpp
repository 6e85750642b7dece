#include "fx/shader/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "fx/shader/conversions.hpp"
#include "fx/syntax/swizzle.hpp"

namespace maquette::fx::shader {
namespace {

Value MakePart(const Value& whole, const Type& type, std::string text) {
    return {
        .Type = type, .Text = std::move(text), .Writable = whole.Writable && !whole.Cells, .Uniform = whole.Uniform};
}

Value LocatePart(Module& module, const Value& whole, const Type& type, const BlockPlace& place) {
    const Value part{.Type = type, .Uniform = whole.Uniform, .Place = place};
    return IsPlain(type) ? Load(module, part) : part;
}

Value GetField(Module& module, const Value& value, std::size_t index) {
    const Type& type = module.GetMembers(value.Type)[index].Type;
    if (IsResource(type)) {
        if (value.Text != "0" || index >= value.Choices.size())
            module.Refuse("this use of a struct of textures or samplers");
        return {.Type = type, .Text = "0", .Choices = {value.Choices[index]}};
    }
    if (!value.Place) return MakePart(value, type, fmt::format("{}.m{}", value.Text, index));
    const Parameter& layout = value.Place->Layout->Members.at(index);
    return LocatePart(module, value, type, {&layout, value.Place->Offset + layout.Offset, value.Place->Shift});
}

Value GetCell(const Value& grid, int cell) {
    return MakePart(grid, MakeType(BaseType::Float),
                    fmt::format("{}[{}][{}]", grid.Text, cell / grid.Type.Columns, cell % grid.Type.Columns));
}

/// Of a scalar, a vector or a matrix.
Value PickComponents(Module& module, const Value& value, const std::vector<int>& picks) {
    const int count = static_cast<int>(picks.size());
    Value part = MakePart(value, MakeType(value.Type.Base, count), value.Text);
    if (IsGrid(value.Type)) {
        if (count == 1) return GetCell(value, picks[0]);
        part.Type.Base = BaseType::Float;
        const auto gather = [&](const Values& given) {
            Values cells;
            for (const int pick : picks) cells.push_back(GetCell(given[0], pick));
            return fmt::format("return float{}({});", count, JoinTexts(cells));
        };
        part.Text = module.Apply(part.Type, {value}, gather).Text;
        part.Cells = MatrixCells{value.Type, value.Text, picks};
    } else if (GetWidth(value.Type) == 1) {
        part.Text = Convert(module, value, part.Type).Text;
    } else {
        part.Text += '.';
        for (const int pick : picks) part.Text += "xyzw"[pick];
    }
    if (std::set<int>(picks.begin(), picks.end()).size() != picks.size()) {
        part.Writable = false;
        part.Uniform = -1;
    }
    return part;
}

/// What an index counts: elements, rows or components.
int CountIndexed(const Type& type) {
    if (!type.Sizes.empty()) return static_cast<int>(type.Sizes[0]);
    return type.Form == TypeForm::Matrix ? type.Rows : type.Columns;
}

Value GetArrayElement(Module& module, const Value& array, const Value& index) {
    const Type type = GetElementType(array.Type);
    const auto inner = static_cast<std::uint32_t>(CountElements(type));
    const auto known = static_cast<std::uint32_t>(index.Constant.value_or(0));
    if (IsResource(type)) {
        if (index.Constant && array.Text == "0") {
            const auto first = array.Choices.begin() + static_cast<std::ptrdiff_t>(known) * inner;
            return {.Type = type, .Text = "0", .Choices = {first, first + inner}};
        }
        return {.Type = type,
                .Text = fmt::format("({} + {} * {})", array.Text, index.Text, inner),
                .Choices = array.Choices};
    }
    if (!array.Place) return MakePart(array, type, fmt::format("{}.e[{}]", array.Text, index.Text));
    BlockPlace place = *array.Place;
    const std::uint32_t stride = place.Layout->ElementStride * inner;
    place.Offset += known * stride;
    if (!index.Constant) place.Shift = fmt::format("({} + {} * {})", place.Shift, index.Text, stride / 16);
    return LocatePart(module, array, type, place);
}

}  // namespace

Value GetMember(Module& module, const Value& value, std::string_view name) {
    const Type& type = value.Type;
    if (type.Base == BaseType::Struct && type.Sizes.empty()) {
        const std::vector<Variable>& members = module.GetMembers(type);
        for (std::size_t index = 0; index < members.size(); ++index) {
            if (members[index].Name == name) return GetField(module, value, index);
        }
    } else if (IsPlain(type)) {
        const std::vector<int> picks = FindSwizzle(name, type);
        if (!picks.empty()) return PickComponents(module, value, picks);
    } else if (!type.Sizes.empty() && name == "Length") {
        return MakeConstant(BaseType::Uint, type.Sizes[0]);
    }
    module.Fail(fmt::format("{} has no member '{}'", module.Describe(type), name));
}

Value GetElement(Module& module, const Value& value, const Value& index) {
    const Type& type = value.Type;
    if (type.Sizes.empty() && !IsPlain(type)) module.Fail(fmt::format("{} cannot be indexed", module.Describe(type)));
    const int count = CountIndexed(type);
    Value at = Convert(module, index, MakeType(BaseType::Int));
    if (!at.Constant) {
        at.Text = fmt::format("clamp({}, 0, {})", at.Text, count - 1);
    } else if (*at.Constant < 0 || *at.Constant >= count) {
        module.Fail(fmt::format("the index {} is outside {}", *at.Constant, module.Describe(type)));
    }
    if (!type.Sizes.empty()) return GetArrayElement(module, value, at);
    const std::string indexed = fmt::format("{}[{}]", value.Text, at.Text);
    if (IsGrid(type)) return MakePart(value, MakeType(BaseType::Float, type.Columns), indexed);
    if (count == 1) return MakePart(value, MakeType(type.Base, type.Columns), value.Text);
    if (at.Constant) return PickComponents(module, value, {static_cast<int>(*at.Constant)});
    return MakePart(value, MakeType(type.Base), indexed);
}

Value GetElement(Module& module, const Value& value, int index) {
    return GetElement(module, value, MakeConstant(BaseType::Int, index));
}

Values Split(Module& module, const Value& value) {
    const Type& type = value.Type;
    Values parts;
    if (!type.Sizes.empty() || IsGrid(type)) {
        for (int index = 0; index < CountIndexed(type); ++index) parts.push_back(GetElement(module, value, index));
    } else if (IsPlain(type)) {
        for (int index = 0; index < GetWidth(type); ++index) parts.push_back(PickComponents(module, value, {index}));
    } else {
        for (std::size_t index = 0; index < module.GetMembers(type).size(); ++index) {
            parts.push_back(GetField(module, value, index));
        }
    }
    module.Spend(parts.size());
    return parts;
}

Value RequireWritable(Module& module, Value value) {
    if (module.HoldsResources(value.Type)) {
        module.Refuse("assigning to a texture or a sampler, outside the block that declares it,");
    }
    if (value.Uniform >= 0) {
        module.WrittenUniforms.insert(value.Uniform);
        value.Writable = true;
    }
    if (!value.Writable) module.Fail("this cannot be assigned to: it is constant, or not a variable");
    return value;
}

Value Store(Module& module, const Value& target, const Value& source) {
    const Value place = RequireWritable(module, target);
    const Value converted = Convert(module, source, place.Type);
    if (!place.Cells) return {place.Type, fmt::format("({} = {})", place.Text, converted.Text)};
    const MatrixCells& cells = *place.Cells;
    const auto scatter = [&](const Values& given) {
        std::string body;
        for (std::size_t index = 0; index < cells.Cells.size(); ++index) {
            body += fmt::format("{} = a1[{}]; ", GetCell(given[0], cells.Cells[index]).Text, index);
        }
        return body + "return a1;";
    };
    return module.Apply(place.Type, {{cells.OwnerType, cells.Owner, true}, converted}, scatter, true);
}

Value ApplyInPlace(Module& module, const Type& result, const Values& arguments,
                   const std::function<std::string(const Values&)>& body) {
    Values passed = arguments;
    for (Value& argument : passed) {
        if (argument.Writable && argument.Cells) argument = {argument.Cells->OwnerType, argument.Cells->Owner, true};
    }
    const auto pickAgain = [&](Values given) {
        for (std::size_t index = 0; index < given.size(); ++index) {
            const Value& argument = arguments[index];
            if (argument.Writable && argument.Cells) {
                given[index] = PickComponents(module, given[index], argument.Cells->Cells);
            }
        }
        return body(given);
    };
    return module.Apply(result, passed, pickAgain, true);
}

}  // namespace maquette::fx::shader
