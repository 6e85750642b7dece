#include <fmt/core.h>

#include <string_view>

#include "usage.hpp"

namespace maquette::command {
namespace {

/// One line of text, with the characters kept that a shell would need if it were pasted.
std::string ToRoff(std::string_view text) {
    std::string roff = text.starts_with('.') ? "\\&" : "";
    for (const char letter : text) {
        switch (letter) {
            case '\\': roff += "\\e"; break;
            case '-': roff += "\\-"; break;
            case '\'': roff += "\\(aq"; break;
            case '`': roff += "\\(ga"; break;
            case '~': roff += "\\(ti"; break;
            default: roff += letter;
        }
    }
    return roff;
}

std::string WriteSynopsis(const CommandUsage& command) {
    std::string line = fmt::format("\\fBmaquette {}\\fR", command.Name);
    if (command.Flags.size() > 2) line += " [\\fIflags\\fR]";
    for (const FlagUsage& flag : command.Flags) {
        if (flag.Names.empty()) line += fmt::format(" \\fI{}\\fR{}", ToRoff(flag.Value), flag.Repeats ? "..." : "");
    }
    return line + "\n";
}

std::string WriteFlags(const CommandUsage& command) {
    std::string roff;
    std::string_view group;
    for (const FlagUsage& flag : command.Flags) {
        if (!flag.Group.empty() && flag.Group != group) roff += fmt::format(".SS {}\n", flag.Group);
        group = flag.Group;
        std::string head;
        for (const std::string& name : flag.Names) {
            head += fmt::format("{}\\fB{}\\fR", head.empty() ? "" : ", ", ToRoff(name));
        }
        if (!flag.Value.empty()) head += fmt::format("{}\\fI{}\\fR", head.empty() ? "" : " ", ToRoff(flag.Value));
        roff += fmt::format(".TP\n{}\n{}.\n", head, ToRoff(flag.Help));
    }
    return roff;
}

std::string WriteExamples(const CommandUsage& command) {
    std::string roff = ".SS Examples\n";
    for (const Example& example : command.Examples) {
        roff += fmt::format(".TP\n{}:\n.B {}\n", ToRoff(example.Purpose), ToRoff(example.Line));
    }
    return roff;
}

}  // namespace

std::string ToManPage(const Usage& usage) {
    std::string page = fmt::format(
        ".TH MAQUETTE 1 \"\" \"maquette {}\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\nmaquette \\- {}\n.SH SYNOPSIS\n",
        usage.Version, ToRoff(usage.Program.Help));
    for (const CommandUsage& command : usage.Commands) page += WriteSynopsis(command) + ".br\n";
    page += ".SH DESCRIPTION\nIt opens glTF, XNB, CNB and CNJ files.\n";
    page += "Results go to standard output, and warnings, errors and progress to standard error.\n";
    page += "An output file appears whole or not at all.\n";
    page += WriteFlags(usage.Program) + WriteExamples(usage.Program);
    for (const CommandUsage& command : usage.Commands) {
        page += fmt::format(".SH \"maquette {}\"\n{}.\n", command.Name, ToRoff(command.Help));
        page += WriteFlags(command) + WriteExamples(command);
    }
    page += fmt::format(".SH \"EXIT STATUS\"\n{}\n", ToRoff(usage.ExitStatus));
    return page + R"(.SH ENVIRONMENT
.TP
.B MAQUETTE_DEVICE
The GPU to use when \fB\-\-device\fR is not given.
.TP
.B MAQUETTE_CACHE_DIR
The folder for caches, which processes may share.
.TP
.B NO_COLOR
Unless it is empty, messages have no colour even on a terminal.
)";
}

}  // namespace maquette::command
