#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "formats/json/json_fields.hpp"

namespace maquette::formats::cnj {

using json::JsonValue;
using json::Key;
using json::ReadVector;
using json::Set;

using MemberVisitor = std::function<void(Key, JsonValue&)>;

/// Visits each member of a JSON file's object.
void VisitFile(LoadContext& context, const Bytes& file, const MemberVisitor& visit);

struct Envelope {
    int Version = 0;
    std::string Type;
};

/// What a reader takes.
struct DocumentKind {
    std::span<const std::string_view> Types;
    int NewestVersion = 1;
    std::string_view WrongTypeCode;
};

/// Visits the members of a CNJ document other than its envelope, and refuses a document of another kind.
Envelope VisitDocument(LoadContext& context, const Bytes& file, const DocumentKind& kind, const MemberVisitor& visit);

/// Refuses an object that lacks a member.
void RequireMember(JsonValue& object, bool isThere, Key key);

}  // namespace maquette::formats::cnj
