#include "formats/xnb/type_names.hpp"

#include <algorithm>

#include "formats/text.hpp"

namespace maquette::formats::xnb {

std::string_view TypeName::GetShortName() const { return Name.substr(Name.find_last_of(".+") + 1); }

bool TypeName::IsFramework() const {
    return Name.starts_with("Microsoft.Xna.Framework.") || Name.starts_with("System.") || Name == GetShortName();
}

bool TypeName::Matches(std::string_view other) const {
    const auto endsIn = [](std::string_view whole, std::string_view tail) {
        if (whole.size() <= tail.size() || !whole.ends_with(tail)) return false;
        const char separator = whole[whole.size() - tail.size() - 1];
        return separator == '.' || separator == '+';
    };
    return Name == other || endsIn(Name, other) || endsIn(other, Name);
}

std::string TypeName::Describe() const {
    std::string text(Name);
    for (std::size_t index = 0; index < Arguments.size(); ++index) {
        text += index == 0 ? "<" : ", ";
        text += ParseTypeName(Arguments[index]).Name;
    }
    return Arguments.empty() ? text : text + ">";
}

TypeName ParseTypeName(std::string_view text) {
    const std::size_t nameEnd = std::min(text.find_first_of("`[,"), text.size());
    TypeName type{TrimEnd(TrimStart(text.substr(0, nameEnd)))};
    int depth = 0;
    std::size_t argumentStart = 0;
    for (std::size_t at = nameEnd; at < text.size() && (depth > 0 || text[at] != ','); ++at) {
        if (text[at] == '[') {
            const std::string_view rest = text.substr(at + 1);
            if (++depth == 1 && (rest.starts_with(']') || rest.starts_with(','))) type.IsArray = true;
            if (depth == 2) argumentStart = at + 1;
        } else if (text[at] == ']' && depth-- == 2) {
            type.Arguments.push_back(text.substr(argumentStart, at - argumentStart));
        }
    }
    return type;
}

}  // namespace maquette::formats::xnb
