#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace maquette::formats::xnb {

/// A .NET type name, taken apart one level deep. It views the text.
struct TypeName {
    std::string_view Name;                    ///< With its namespace, and without arity, arguments or assembly.
    std::vector<std::string_view> Arguments;  ///< Of a generic type, each still to be parsed.
    bool IsArray = false;

    /// Without the namespace and any enclosing class.
    std::string_view GetShortName() const;
    /// Whether it is of .NET or XNA, as a name without a namespace may be.
    bool IsFramework() const;
    /// Whether it is the framework's type with this short name.
    bool IsFramework(std::string_view shortName) const { return GetShortName() == shortName && IsFramework(); }
    /// Whether the names agree, where either may leave out leading namespaces.
    bool Matches(std::string_view other) const;
    /// For messages: the name, and those of its arguments in angle brackets.
    std::string Describe() const;
};

/// Any text parses.
TypeName ParseTypeName(std::string_view text);

}  // namespace maquette::formats::xnb
