#include "fx/shader/conversions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>

#include "fx/shader/access.hpp"

namespace maquette::fx::shader {
namespace {

/// Gives out the components of a list of values, splitting a value only if it spans two parts of the result.
class Assembler {
public:
    Assembler(Module& module, const Values& items) : module_(module), items_(items.begin(), items.end()) {}

    std::string Take(const Type& type) {
        module_.Spend(1);
        if (IsPlain(type)) return TakePlain(type);
        if (!items_.empty() && items_.front().Type == type) return Pop().Text;
        std::string parts;
        if (type.Sizes.empty()) {
            for (const Variable& member : module_.GetMembers(type)) AppendItem(parts, Take(member.Type));
            return '{' + parts + '}';
        }
        for (std::uint32_t index = 0; index < type.Sizes[0]; ++index) AppendItem(parts, Take(GetElementType(type)));
        return "{{" + parts + "}}";
    }

private:
    Value Pop() {
        Value first = std::move(items_.front());
        items_.pop_front();
        return first;
    }

    /// The first part stores the whole, so that it is evaluated once.
    void SplitFirst() {
        const Value whole = Pop();
        const Value copy = module_.DeclareStatic(whole.Type, "whole");
        Values parts = Split(module_, copy);
        parts[0].Text = fmt::format("({} = {}, {})", copy.Text, whole.Text, parts[0].Text);
        items_.insert(items_.begin(), parts.begin(), parts.end());
    }

    std::string TakePlain(const Type& type) {
        Values parts;
        if (IsGrid(type)) {
            for (int row = 0; row < type.Rows; ++row) {
                const Type line = MakeType(type.Base, type.Columns);
                parts.push_back(Convert(module_, {line, TakePlain(line)}, WithBase(line, BaseType::Float)));
            }
        }
        for (int wanted = IsGrid(type) ? 0 : GetWidth(type); wanted > 0;) {
            const Type next = items_.front().Type;
            if (!IsPlain(next) || IsGrid(next) || GetWidth(next) > wanted) {
                SplitFirst();
                continue;
            }
            parts.push_back(Convert(module_, Pop(), WithBase(next, type.Base)));
            wanted -= GetWidth(next);
        }
        return parts.size() == 1 ? parts[0].Text : fmt::format("{}({})", module_.Spell(type), JoinTexts(parts));
    }

    Module& module_;
    std::deque<Value> items_;
};

void AppendScalars(Module& module, const Value& value, std::size_t count, Values& scalars) {
    if (scalars.size() == count) return;
    if (IsPlain(value.Type) && GetWidth(value.Type) == 1) {
        scalars.push_back(value);
        return;
    }
    for (const Value& part : Split(module, value)) AppendScalars(module, part, count, scalars);
}

/// Takes the first components in order, or repeats the only one.
Value Reshape(Module& module, const Value& value, const Type& to) {
    return module.Apply(to, {value}, [&](const Values& given) {
        Values scalars;
        AppendScalars(module, given[0], module.CountComponents(to), scalars);
        if (scalars.size() == 1) scalars.resize(module.CountComponents(to), Value(scalars[0]));
        return fmt::format("{} r = {}; return r;", module.Spell(to), Assemble(module, to, scalars));
    });
}

Value ConvertGrid(Module& module, const Value& value, const Type& to) {
    return module.Apply(to, {value}, [&](const Values& given) {
        Values rows = Split(module, given[0]);
        rows.resize(static_cast<std::size_t>(to.Rows));
        for (Value& row : rows) row = Convert(module, row, MakeType(BaseType::Float, to.Columns));
        return fmt::format("return {};", Assemble(module, to, rows));
    });
}

Value ConvertPlain(Module& module, const Value& value, const Type& to) {
    const Type& from = value.Type;
    if (value.Constant && GetWidth(to) == 1) {
        Value folded = MakeConstant(to.Base, *value.Constant);
        folded.Type = to;
        return folded;
    }
    if (IsGrid(from) && to.Form == TypeForm::Matrix && to.Rows <= from.Rows && to.Columns <= from.Columns) {
        return ConvertGrid(module, value, to);
    }
    if (IsGrid(from) || IsGrid(to)) return Reshape(module, value, to);

    std::string text = value.Text;
    const int kept = std::min(GetWidth(from), GetWidth(to));
    if (kept < GetWidth(from)) text += std::string(".xyzw", static_cast<std::size_t>(kept) + 1);
    if (from.Base != to.Base) text = fmt::format("{}({})", module.Spell(MakeType(to.Base, kept)), text);
    if (kept < GetWidth(to)) text = fmt::format("(({}){})", module.Spell(to), text);
    return {to, std::move(text)};
}

bool IsCastable(const Module& module, const Type& type) { return HoldsNumbers(type) && !module.HoldsResources(type); }

[[noreturn]] void FailConversion(const Module& module, const Type& from, const Type& to) {
    module.Fail(fmt::format("cannot convert from {} to {}", module.Describe(from), module.Describe(to)));
}

}  // namespace

Value MakeConstant(BaseType base, double number) {
    std::string text;
    if (base == BaseType::Bool) {
        number = number != 0 ? 1 : 0;
        text = number != 0 ? "true" : "false";
    } else if (base == BaseType::Float) {
        constexpr double largest = std::numeric_limits<float>::max();
        const auto single = static_cast<float>(std::clamp(number, -largest, largest));
        text = fmt::format("{}", single);
        if (text.find_first_of(".e") == std::string::npos) text += ".0";
        number = single;
    } else {
        const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(number, -0x1p62, 0x1p62)));
        const auto whole = static_cast<std::int32_t>(bits);
        number = base == BaseType::Uint ? static_cast<double>(bits) : whole;
        text = base == BaseType::Uint ? fmt::format("{}u", bits) : std::to_string(whole);
        if (number == std::numeric_limits<std::int32_t>::min()) text = "-2147483647 - 1";
    }
    return {.Type = MakeType(base), .Text = text[0] == '-' ? '(' + text + ')' : text, .Constant = number};
}

Value MakeZero(Module& module, const Type& type) {
    if (module.HoldsResources(type)) {
        module.Spend(module.CountComponents(type));
        return {.Type = type, .Text = "0", .Choices = std::vector<Resource>(module.CountComponents(type))};
    }
    module.SpendOnCopy(type);
    return {type, fmt::format("(({})0)", module.Spell(type))};
}

std::optional<int> RankConversion(Module& module, const Type& from, const Type& to) {
    constexpr int spreading = ReshapingRank;
    constexpr int truncating = ReshapingRank * 8;
    if (from == to) return 0;
    if (IsResource(from) && from.Base == to.Base && from.Sizes == to.Sizes) return 1;
    if (!IsCastable(module, from) || !IsCastable(module, to)) return std::nullopt;
    const std::uint32_t given = module.CountComponents(from);
    const std::uint32_t wanted = module.CountComponents(to);
    if (!IsPlain(from) || !IsPlain(to)) {
        return given == wanted || (given == 1 && IsPlain(from)) ? std::optional(truncating * 8) : std::nullopt;
    }
    const bool betweenIntegers = from.Base != BaseType::Float && to.Base != BaseType::Float;
    int rank = betweenIntegers ? 2 : 3;
    if (from.Base == to.Base) rank = 1;
    if (from.Rows == to.Rows && from.Columns == to.Columns) return rank;
    if (given == 1) return rank + spreading;
    const int dropping = rank + truncating + static_cast<int>(given) - static_cast<int>(wanted);
    if (from.Form == TypeForm::Matrix && to.Form == TypeForm::Matrix) {
        return to.Rows <= from.Rows && to.Columns <= from.Columns ? std::optional(dropping) : std::nullopt;
    }
    if (given == wanted) return rank + spreading;
    if (wanted == 1 || (wanted < given && !IsGrid(from) && !IsGrid(to))) return dropping;
    return std::nullopt;
}

Value Convert(Module& module, const Value& value, const Type& to) {
    if (!RankConversion(module, value.Type, to)) FailConversion(module, value.Type, to);
    return Cast(module, value, to);
}

Value Cast(Module& module, const Value& value, const Type& to) {
    const Type& from = value.Type;
    const bool implicit = RankConversion(module, from, to).has_value();
    if (from == to || (IsResource(to) && implicit)) {
        return {.Type = from, .Text = value.Text, .Constant = value.Constant, .Choices = value.Choices};
    }
    if (!IsCastable(module, from) || !IsCastable(module, to)) FailConversion(module, from, to);
    if (IsPlain(from) && IsPlain(to) && implicit) return ConvertPlain(module, value, to);
    if (value.Constant == 0.0) return MakeZero(module, to);
    const std::uint32_t given = module.CountComponents(from);
    if (given != 1 && given < module.CountComponents(to)) FailConversion(module, from, to);
    return Reshape(module, value, to);
}

std::string Assemble(Module& module, const Type& type, const Values& items) {
    std::uint64_t given = 0;
    for (const Value& item : items) {
        if (!IsCastable(module, item.Type)) FailConversion(module, item.Type, type);
        given += module.CountComponents(item.Type);
    }
    const std::uint32_t wanted = module.CountComponents(type);
    if (given != wanted || !HoldsNumbers(type)) {
        module.Fail(fmt::format("{} takes {} numbers, and is given {}", module.Describe(type), wanted, given));
    }
    return Assembler(module, items).Take(type);
}

}  // namespace maquette::fx::shader
