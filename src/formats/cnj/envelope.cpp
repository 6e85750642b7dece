#include "formats/cnj/envelope.hpp"

#include <algorithm>
#include <optional>

#include "formats/text.hpp"

namespace maquette::formats::cnj {
namespace {

struct StatedEnvelope {
    std::optional<int> Version;
    std::optional<std::string> Type;
    bool HasSourceFile = false;
};

StatedEnvelope VisitAroundEnvelope(LoadContext& context, const Bytes& file, const MemberVisitor& visit) {
    StatedEnvelope stated;
    VisitFile(context, file, [&](Key key, JsonValue& value) {
        if (key == "cnjVersion") return Set(stated.Version, value.GetInteger());
        if (key == "type") return Set(stated.Type, value.GetString());
        stated.HasSourceFile |= key == "sourceFile";
        visit(key, value);
    });
    return stated;
}

Envelope CheckEnvelope(const LoadContext& context, const StatedEnvelope& stated, const DocumentKind& kind) {
    if (!stated.Version) context.Fail("property-missing", {}, "it has no \"cnjVersion\"");
    if (!stated.Type) context.Fail("property-missing", {}, "it has no \"type\"");
    if (std::find(kind.Types.begin(), kind.Types.end(), *stated.Type) == kind.Types.end()) {
        context.Fail(kind.WrongTypeCode, {"type"}, "this CNJ document's type is {}, not {}", Quote(*stated.Type),
                     Quote(kind.Types.front()));
    }
    if (*stated.Version < 1 || *stated.Version > kind.NewestVersion) {
        context.Fail("version-unsupported", {"cnjVersion"},
                     "this is version {}, and Maquette reads this type from 1 to {}", *stated.Version,
                     kind.NewestVersion);
    }
    if (stated.HasSourceFile) {
        context.Fail("property-invalid", {"sourceFile"},
                     "a document of this type cannot have one; load that file itself");
    }
    return {*stated.Version, *stated.Type};
}

}  // namespace

void VisitFile(LoadContext& context, const Bytes& file, const MemberVisitor& visit) {
    json::JsonText text(AsText(file));
    json::VisitRoot(context, text, visit);
}

Envelope VisitDocument(LoadContext& context, const Bytes& file, const DocumentKind& kind, const MemberVisitor& visit) {
    StatedEnvelope stated;
    try {
        stated = VisitAroundEnvelope(context, file, visit);
    } catch (const ContentLoadException& failure) {
        // Another type or version may give the same keys other values, and the envelope, which says so, may come last.
        if (!failure.GetCode().starts_with("property-")) throw;
        CheckEnvelope(context, VisitAroundEnvelope(context, file, [](Key, JsonValue& value) { value.Skip(); }), kind);
        throw;
    }
    return CheckEnvelope(context, stated, kind);
}

void RequireMember(JsonValue& object, bool isThere, Key key) {
    if (!isThere) object.GetContext().Fail("property-missing", {object.GetPath()}, "it has no \"{}\"", key);
}

}  // namespace maquette::formats::cnj
