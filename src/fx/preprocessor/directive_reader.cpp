#include "fx/preprocessor/directive_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "fx/preprocessor/condition.hpp"
#include "fx/preprocessor/macro.hpp"
#include "fx/preprocessor/macro_expander.hpp"

namespace maquette::fx {
namespace {

constexpr std::string_view BranchDirectives[] = {"if",      "ifdef",    "ifndef", "elif",
                                                 "elifdef", "elifndef", "else",   "endif"};
constexpr Lexeme NoLexeme{.Kind = LexemeKind::EndOfLine};

}  // namespace

DirectiveReader::DirectiveReader(PreprocessorContext& context, IncludedFiles& files, IncludedFile& first)
    : context_(&context), files_(&files) {
    Open(first, {});
}

Lexeme DirectiveReader::Next() {
    while (true) {
        const bool startsLine = atLineStart_;
        Lexeme lexeme = Lex();
        if (lexeme.Kind == LexemeKind::End) {
            const std::vector<Conditional>& unclosed = open_.back().Conditionals;
            if (!unclosed.empty()) context_->Fail("directive-invalid", unclosed.back().At, "this #if has no #endif");
            if (open_.size() == 1) return lexeme;
            open_.pop_back();
            continue;
        }
        if (startsLine && lexeme.Is("#")) lexeme = Obey(lexeme.At);
        if (lexeme.Kind != LexemeKind::EndOfLine && !IsSkipping()) return lexeme;
    }
}

void DirectiveReader::Open(IncludedFile& file, const Location& at) {
    if (open_.size() > context_->Limits.MaxIncludeDepth) {
        const bool isCycle = std::ranges::find(open_, &file, &OpenFile::File) != open_.end();
        context_->Fail(
            "limit-exceeded", at,
            fmt::format("includes nest more than {} deep (Limits::MaxIncludeDepth){}", context_->Limits.MaxIncludeDepth,
                        isCycle ? fmt::format(": {} includes itself; give it #pragma once", file.Name) : ""));
    }
    // Spaces and comments take time too, whenever the file is read again.
    if (!open_.empty()) context_->Spend((file.Contents.Text.size() / 16) + file.Contents.Splices.size(), at);
    open_.push_back({.File = &file, .Lexer = Lexer(file.Contents.Text, file.Contents.Splices), .ShownAs = file.Index});
}

bool DirectiveReader::IsSkipping() const {
    return !open_.back().Conditionals.empty() && !open_.back().Conditionals.back().Active;
}

Lexeme DirectiveReader::Lex() {
    OpenFile& file = open_.back();
    Lexeme lexeme = file.Lexer.Next();
    lexeme.At = {file.ShownAs, lexeme.At.Line + file.LineShift};
    if (lexeme.Kind == LexemeKind::OpenComment) {
        context_->Fail("effect-text-invalid", lexeme.At, "this comment has no */");
    }
    context_->Spend(1, lexeme.At);
    atLineStart_ = lexeme.EndsLine();
    return lexeme;
}

std::vector<Lexeme> DirectiveReader::ReadLine() {
    std::vector<Lexeme> line;
    for (Lexeme lexeme = Lex(); !lexeme.EndsLine(); lexeme = Lex()) line.push_back(lexeme);
    return line;
}

Lexeme DirectiveReader::Obey(const Location& at) {
    const Lexeme name = Lex();
    const std::string_view directive = name.Text;
    if (std::ranges::find(BranchDirectives, directive) != std::end(BranchDirectives)) {
        Branch(directive, ReadLine(), at);
    } else if (name.EndsLine() || IsSkipping()) {
        return NoLexeme;
    } else if (directive == "define") {
        context_->Define(ParseMacro(ReadLine(), context_->Result.Sources, at), at);
    } else if (directive == "undef") {
        context_->Undefine(GetMacroName(directive, ReadLine(), at).Text);
    } else if (directive == "include") {
        Include(at);
    } else if (directive == "pragma") {
        return ObeyPragma(ReadLine(), at);
    } else if (directive == "line" || name.Kind == LexemeKind::Number) {
        std::vector<Lexeme> line = ReadLine();
        if (name.Kind == LexemeKind::Number) line.insert(line.begin(), name);  // As other preprocessors write it.
        SetLine(MacroExpander(*context_, line).ExpandAll(), at);
    } else if (directive == "error") {
        context_->Fail("error-directive", at, "#error " + Spell(ReadLine()));
    } else if (directive == "warning") {
        context_->Note(Severity::Warning, "warning-directive", at, "#warning " + Spell(ReadLine()));
    } else {
        context_->Fail("directive-invalid", at, fmt::format("there is no directive #{}", directive));
    }
    return NoLexeme;
}

void DirectiveReader::Branch(std::string_view directive, std::span<const Lexeme> line, const Location& at) {
    std::vector<Conditional>& conditionals = open_.back().Conditionals;
    if (directive.starts_with("if")) {
        context_->CheckNesting(conditionals.size() + 1, "the #if groups", at);
        conditionals.push_back({.At = at, .Decided = IsSkipping()});
    } else if (conditionals.empty()) {
        context_->Fail("directive-invalid", at, fmt::format("this #{} has no #if", directive));
    } else if (directive == "endif") {
        conditionals.pop_back();
        return;
    }
    Conditional& group = conditionals.back();
    if (group.InElse) context_->Fail("directive-invalid", at, fmt::format("this #{} follows an #else", directive));
    group.InElse = directive == "else";
    group.Active = !group.Decided && (group.InElse || Test(directive, line, at));
    group.Decided = group.Decided || group.Active;
}

bool DirectiveReader::Test(std::string_view directive, std::span<const Lexeme> line, const Location& at) {
    if (directive.ends_with("if")) return EvaluateCondition(*context_, line, at);
    return (context_->FindMacro(GetMacroName(directive, line, at)) == nullptr) == directive.ends_with("ndef");
}

const Lexeme& DirectiveReader::GetMacroName(std::string_view directive, std::span<const Lexeme> line,
                                            const Location& at) const {
    if (line.empty() || line.front().Kind != LexemeKind::Identifier) {
        context_->Fail("directive-invalid", at, fmt::format("#{} needs a macro's name", directive));
    }
    return line.front();
}

void DirectiveReader::Include(const Location& at) {
    const std::optional<std::string_view> written = open_.back().Lexer.TakeFileName();
    const std::vector<Lexeme> line = ReadLine();
    const std::string expanded = written ? "" : Spell(MacroExpander(*context_, line).ExpandAll());
    const std::optional<std::string_view> spelling = written ? written : Lexer(expanded).TakeFileName();
    if (!spelling || spelling->size() == 2) {
        context_->Fail("directive-invalid", at, "#include needs a file's name, as \"name\" or <name>");
    }
    context_->CheckNameLength(*spelling, at);
    std::vector<std::string_view> includers;
    includers.reserve(open_.size());
    for (const OpenFile& open : open_) includers.push_back(open.File->Name);
    std::ranges::reverse(includers);
    IncludedFile& file = files_->Include(*spelling, includers, at);
    if (!file.Once) Open(file, at);
}

void DirectiveReader::SetLine(std::span<const Lexeme> line, const Location& at) {
    const std::string_view digits = line.empty() ? "" : line.front().Text;
    std::int32_t number = 0;
    const std::from_chars_result parsed = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size() ||
        (line.size() > 1 && line[1].Kind != LexemeKind::String)) {
        context_->Fail("directive-invalid", at, "#line needs a line's number, which a name in quotes may follow");
    }
    OpenFile& file = open_.back();
    file.LineShift = static_cast<std::uint32_t>(number) - file.Lexer.GetLine();
    if (line.size() == 1) return;

    std::vector<SourceFiles::File>& listed = context_->Result.Sources.Files;
    std::string name = Unquote(line[1].Text);
    context_->CheckNameLength(name, at);
    context_->Spend(listed.size() / 8, at);
    const auto known = std::ranges::find(listed, name, &SourceFiles::File::Description);
    file.ShownAs = static_cast<std::uint32_t>(known - listed.begin());
    if (known == listed.end()) listed.push_back({.Description = std::move(name)});
}

Lexeme DirectiveReader::ObeyPragma(std::span<const Lexeme> line, const Location& at) {
    if (line.empty()) return NoLexeme;
    if (line.front().Text == "once") open_.back().File->Once = true;
    if (line.front().Text != "pack_matrix") return NoLexeme;

    const std::vector<Lexeme> operand = MacroExpander(*context_, line.subspan(1)).ExpandAll();
    const std::string_view order =
        operand.size() >= 3 && operand[0].Is("(") && operand[2].Is(")") ? operand[1].Text : "";
    if (order != "row_major" && order != "column_major") {
        context_->Fail("directive-invalid", at, "#pragma pack_matrix needs (row_major) or (column_major)");
    }
    return {
        .Text = context_->Keep(fmt::format("__pack_matrix_{}", order), at), .At = at, .Kind = LexemeKind::Identifier};
}

}  // namespace maquette::fx
