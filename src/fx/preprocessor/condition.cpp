#include "fx/preprocessor/condition.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "fx/precedence.hpp"
#include "fx/preprocessor/macro_expander.hpp"

namespace maquette::fx {
namespace {

struct ConditionValue {
    std::int64_t GetSigned() const { return static_cast<std::int64_t>(Bits); }
    bool IsNegative() const { return !Unsigned && GetSigned() < 0; }

    std::uint64_t Bits = 0;
    bool Unsigned = false;
};

ConditionValue FromTruth(bool truth) { return {.Bits = truth ? 1U : 0U}; }

/// 0 unless it is a binary operator.
int GetConditionPrecedence(const Lexeme& lexeme) {
    return lexeme.Kind == LexemeKind::Punctuator ? GetPrecedence(lexeme.Text) : 0;
}

/// A negative count shifts the other way.
std::uint64_t ShiftBits(ConditionValue value, ConditionValue count, bool left) {
    const std::uint64_t distance = count.IsNegative() ? 0 - count.Bits : count.Bits;
    if (left != count.IsNegative()) return distance < 64 ? value.Bits << distance : 0;
    const std::uint64_t sign = value.IsNegative() ? ~std::uint64_t{0} : 0;
    return distance < 64 ? ((value.Bits ^ sign) >> distance) ^ sign : sign;
}

/// Dividing by zero gives 0.
std::uint64_t DivideBits(ConditionValue a, ConditionValue b, bool remainder) {
    if (b.Bits == 0) return 0;
    if (a.Unsigned || b.Unsigned) return remainder ? a.Bits % b.Bits : a.Bits / b.Bits;
    if (b.GetSigned() == -1) return remainder ? 0 : 0 - a.Bits;
    return static_cast<std::uint64_t>(remainder ? a.GetSigned() % b.GetSigned() : a.GetSigned() / b.GetSigned());
}

ConditionValue ApplyConditionOperator(std::string_view name, ConditionValue a, ConditionValue b) {
    const bool isUnsigned = a.Unsigned || b.Unsigned;
    const bool less = isUnsigned ? a.Bits < b.Bits : a.GetSigned() < b.GetSigned();
    const bool equal = a.Bits == b.Bits;
    if (name == "||") return FromTruth(a.Bits != 0 || b.Bits != 0);
    if (name == "&&") return FromTruth(a.Bits != 0 && b.Bits != 0);
    if (name == "==" || name == "!=") return FromTruth(equal == (name == "=="));
    if (name == "<" || name == ">=") return FromTruth(less == (name == "<"));
    if (name == "<=" || name == ">") return FromTruth((less || equal) == (name == "<="));
    if (name == "<<" || name == ">>") return {ShiftBits(a, b, name == "<<"), a.Unsigned};
    if (name == "|") return {a.Bits | b.Bits, isUnsigned};
    if (name == "^") return {a.Bits ^ b.Bits, isUnsigned};
    if (name == "&") return {a.Bits & b.Bits, isUnsigned};
    if (name == "+") return {a.Bits + b.Bits, isUnsigned};
    if (name == "-") return {a.Bits - b.Bits, isUnsigned};
    if (name == "*") return {a.Bits * b.Bits, isUnsigned};
    return {DivideBits(a, b, name == "%"), isUnsigned};
}

/// In each method, `live` is false in an operand that &&, || or ?: leaves out.
class ConditionEvaluator {
public:
    ConditionEvaluator(PreprocessorContext& context, std::span<const Lexeme> line, const Location& at)
        : context_(&context), expander_(context, line), at_(at), next_(expander_.Next()) {}

    bool Evaluate() {
        const ConditionValue value = ReadChoice(true, 0);
        if (next_.Kind != LexemeKind::End) FailExpecting("an operator");
        return value.Bits != 0;
    }

private:
    [[noreturn]] void Fail(std::string cause) const { context_->Fail("directive-invalid", at_, std::move(cause)); }

    [[noreturn]] void FailExpecting(std::string_view expected) const {
        if (next_.Kind == LexemeKind::End) Fail(fmt::format("the condition needs {} at its end", expected));
        Fail(fmt::format("the condition needs {} before '{}'", expected, next_.Text));
    }

    Lexeme Take() { return std::exchange(next_, expander_.Next()); }

    bool Accept(std::string_view punctuator) {
        if (!next_.Is(punctuator)) return false;
        Take();
        return true;
    }

    ConditionValue ReadChoice(bool live, std::size_t depth) {
        const ConditionValue test = ReadBinary(1, live, depth);
        if (!Accept("?")) return test;
        const bool truth = test.Bits != 0;
        const ConditionValue first = ReadChoice(live && truth, depth + 1);
        if (!Accept(":")) FailExpecting("':'");
        const ConditionValue second = ReadChoice(live && !truth, depth + 1);
        return {truth ? first.Bits : second.Bits, first.Unsigned || second.Unsigned};
    }

    ConditionValue ReadBinary(int lowest, bool live, std::size_t depth) {
        ConditionValue left = ReadOperand(live, depth);
        for (int precedence = GetConditionPrecedence(next_); precedence >= lowest;
             precedence = GetConditionPrecedence(next_)) {
            const std::string_view name = Take().Text;
            const bool decided = name == (left.Bits != 0 ? "||" : "&&");
            const ConditionValue right = ReadBinary(precedence + 1, live && !decided, depth + 1);
            if (live && right.Bits == 0 && (name == "/" || name == "%")) Fail("the condition divides by zero");
            left = ApplyConditionOperator(name, left, right);
        }
        return left;
    }

    ConditionValue ReadOperand(bool live, std::size_t depth) {
        context_->CheckNesting(depth, "the parts of the condition", at_);
        if (next_.Kind == LexemeKind::Number) return ParseInteger(Take().Text);
        if (next_.Kind == LexemeKind::Character) return {.Bits = GetCharacterCode(Take().Text)};
        if (next_.Kind == LexemeKind::Identifier) return next_.Text == "defined" ? ReadDefined() : ReadUnknownName();
        if (Accept("(")) {
            const ConditionValue value = ReadChoice(live, depth + 1);
            if (!Accept(")")) FailExpecting("')'");
            return value;
        }
        if (!next_.Is("+") && !next_.Is("-") && !next_.Is("~") && !next_.Is("!")) FailExpecting("a value");
        const std::string_view name = Take().Text;
        const ConditionValue value = ReadOperand(live, depth + 1);
        if (name == "!") return FromTruth(value.Bits == 0);
        if (name == "~") return {~value.Bits, value.Unsigned};
        return ApplyConditionOperator(name, {}, value);
    }

    ConditionValue ReadDefined() {
        next_ = expander_.NextUnexpanded();
        const bool isEnclosed = next_.Is("(");
        if (isEnclosed) next_ = expander_.NextUnexpanded();
        if (next_.Kind != LexemeKind::Identifier) FailExpecting("a macro's name");
        const bool isDefined = context_->FindMacro(Take()) != nullptr;
        if (isEnclosed && !Accept(")")) FailExpecting("')'");
        return FromTruth(isDefined);
    }

    /// It counts as 0. So does a call of it, as in MonoGame.
    ConditionValue ReadUnknownName() {
        const std::string_view name = Take().Text;
        if (!Accept("(")) return {};
        for (std::size_t open = 1; open > 0; Take()) {
            if (next_.Kind == LexemeKind::End) FailExpecting("')'");
            if (next_.Is("(")) ++open;
            if (next_.Is(")")) --open;
        }
        context_->Note(Severity::Warning, "macro-undefined", at_,
                       fmt::format("no macro is named {}, so its call counts as 0", name));
        return {};
    }

    ConditionValue ParseInteger(std::string_view text) const {
        const std::size_t end = text.find_last_not_of("uUlL") + 1;
        const bool isHex = text.starts_with("0x") || text.starts_with("0X");
        const int plainBase = text.starts_with('0') ? 8 : 10;
        const std::string_view digits = text.substr(0, end).substr(isHex ? 2 : 0);
        std::uint64_t bits = 0;
        const std::from_chars_result parsed =
            std::from_chars(digits.data(), digits.data() + digits.size(), bits, isHex ? 16 : plainBase);
        if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size()) {
            Fail(fmt::format("a condition takes only whole numbers of up to 64 bits, and {} is not one", text));
        }
        return {bits, text.find_first_of("uU") != std::string_view::npos || !std::in_range<std::int64_t>(bits)};
    }

    PreprocessorContext* context_;
    MacroExpander expander_;
    Location at_;
    Lexeme next_;
};

}  // namespace

bool EvaluateCondition(PreprocessorContext& context, std::span<const Lexeme> line, const Location& at) {
    return ConditionEvaluator(context, line, at).Evaluate();
}

}  // namespace maquette::fx
