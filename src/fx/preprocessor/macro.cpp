#include "fx/preprocessor/macro.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace maquette::fx {
namespace {

class MacroParser {
public:
    MacroParser(std::span<const Lexeme> line, const SourceFiles& sources, const Location& at)
        : rest_(line), sources_(&sources), at_(at) {}

    Macro Parse() {
        macro_.Name = TakeName();
        if (macro_.Name.empty() || macro_.Name == "defined") {
            sources_->Fail("directive-invalid", at_, "a macro's definition must start with its name");
        }
        if (!rest_.empty() && !rest_.front().AfterSpace && Accept("(")) ParseParameters();
        while (!rest_.empty()) ParsePiece();
        return macro_;
    }

private:
    [[noreturn]] void Fail(std::string_view cause) const {
        sources_->Fail("directive-invalid", at_, fmt::format("in the macro {}, {}", macro_.Name, cause));
    }

    bool Accept(std::string_view punctuator) {
        if (rest_.empty() || !rest_.front().Is(punctuator)) return false;
        rest_ = rest_.subspan(1);
        return true;
    }

    /// Empty if none comes next.
    std::string_view TakeName() {
        if (rest_.empty() || rest_.front().Kind != LexemeKind::Identifier) return {};
        const std::string_view name = rest_.front().Text;
        rest_ = rest_.subspan(1);
        return name;
    }

    void ParseParameters() {
        macro_.Kind = MacroKind::Function;
        if (Accept(")")) return;
        for (bool more = true; more; more = !macro_.Variadic && Accept(",")) {
            const std::string_view name = TakeName();
            macro_.Variadic = Accept("...");
            if (name.empty() && !macro_.Variadic) Fail("a parameter needs a name");
            if (!parameters_.emplace(name.empty() ? "__VA_ARGS__" : name, macro_.ParameterCount++).second) {
                Fail(fmt::format("two parameters are named {}", name));
            }
        }
        if (!Accept(")")) Fail("the parameters need a ')' after them");
    }

    void ParsePiece() {
        MacroPiece piece;
        while (Accept("##")) piece.Pasted = true;
        if (piece.Pasted && (rest_.empty() || macro_.Body.empty())) Fail("## needs something on both sides");
        const bool afterSpace = rest_.front().AfterSpace && !macro_.Body.empty();
        piece.Stringized = macro_.Kind == MacroKind::Function && Accept("#");
        if (!rest_.empty()) {
            piece.Source = rest_.front();
            piece.Source.AfterSpace = afterSpace;
            rest_ = rest_.subspan(1);
            const auto parameter = parameters_.find(piece.Source.Text);
            if (parameter != parameters_.end()) piece.Parameter = parameter->second;
        }
        if (piece.Stringized && !piece.Parameter) Fail("# needs a parameter after it");
        macro_.Body.push_back(piece);
    }

    std::span<const Lexeme> rest_;
    const SourceFiles* sources_;
    Location at_;
    Macro macro_;
    std::unordered_map<std::string_view, std::size_t> parameters_;
};

}  // namespace

bool Macro::Matches(const Macro& other) const {
    const auto alike = [](const MacroPiece& a, const MacroPiece& b) {
        return a.Parameter == b.Parameter && (a.Parameter || a.Source.Text == b.Source.Text) &&
               a.Stringized == b.Stringized && a.Pasted == b.Pasted;
    };
    return Kind == other.Kind && ParameterCount == other.ParameterCount && Variadic == other.Variadic &&
           std::ranges::equal(Body, other.Body, alike);
}

Macro ParseMacro(std::span<const Lexeme> line, const SourceFiles& sources, const Location& at) {
    return MacroParser(line, sources, at).Parse();
}

}  // namespace maquette::fx
