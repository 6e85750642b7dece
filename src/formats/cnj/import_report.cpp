#include "formats/cnj/import_report.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

namespace maquette::formats::cnj {
namespace {

/// One object of the report. Each method refuses a member of another type, and takes a null as absent.
class ReportObject {
public:
    ReportObject(const LoadContext& context, const TagValue& object, const Place& place)
        : context_(&context), object_(&object), place_(place) {
        if (object.GetKind() != TagKind::Dictionary) context.Fail("property-invalid", place, "it should be an object");
    }

    void CheckNumber(std::string_view key, bool isWhole) const {
        const TagValue* value = Find(key);
        if (value == nullptr) return;
        const bool isNumber = value->GetKind() == TagKind::Integer || value->GetKind() == TagKind::Number;
        const double number = isNumber ? value->GetNumber() : -1;
        if (number < 0 || (isWhole && (number != std::floor(number) || number >= 0x1p64))) {
            Fail(key, isWhole ? "a whole number from 0 up" : "a number from 0 up");
        }
    }

    std::string GetText(std::string_view key) const {
        const TagValue* value = Find(key);
        if (value != nullptr && value->GetKind() != TagKind::String) Fail(key, "a string");
        return value != nullptr ? value->GetString() : "";
    }

    std::string RequireWord(std::string_view key, std::initializer_list<std::string_view> words) const {
        std::string word = GetText(key);
        if (std::find(words.begin(), words.end(), word) != words.end()) return word;
        std::string choices;
        for (const std::string_view each : words)
            choices += fmt::format("{}{}", choices.empty() ? "one of " : ", ", each);
        Fail(key, choices);
    }

    std::span<const TagValue> GetList(std::string_view key, TagKind kind) const {
        const TagValue* value = Find(key);
        if (value == nullptr) return {};
        const auto fits = [kind](const TagValue& item) { return item.GetKind() == kind; };
        if (value->GetKind() != TagKind::List || !std::all_of(value->GetList().begin(), value->GetList().end(), fits)) {
            Fail(key, kind == TagKind::String ? "an array of strings" : "an array of objects");
        }
        return value->GetList();
    }

private:
    const TagValue* Find(std::string_view key) const {
        const TagValue* value = object_->Find(key);
        return value != nullptr && value->IsNull() ? nullptr : value;
    }

    [[noreturn]] void Fail(std::string_view key, std::string_view expected) const {
        context_->Fail("property-invalid", place_, "its \"{}\" should be {}", key, expected);
    }

    const LoadContext* context_;
    const TagValue* object_;
    Place place_;
};

void RelayDiagnostic(LoadContext& context, const TagValue& diagnostic, const Place& place) {
    const ReportObject entry(context, diagnostic, place);
    const bool isWarning = entry.RequireWord("severity", {"Information", "Warning"}) == "Warning";
    entry.RequireWord("kind", {"Information", "GeneratedData", "InvalidSourceData", "Approximation", "DroppedData",
                               "UnsupportedFeature"});
    entry.CheckNumber("count", true);
    entry.CheckNumber("worstMagnitude", false);
    entry.GetList("details", TagKind::String);

    const std::string subject = entry.GetText("subject");
    const std::string code = entry.GetText("code");
    std::string message = entry.GetText("message");
    // A copy of a CNJ model holds entries that were relayed before.
    if (code != "import-warning" && code != "import-note") {
        message =
            fmt::format("the converter reported {}{}: {}", code, subject.empty() ? "" : " for " + subject, message);
    }
    std::replace_if(
        message.begin(), message.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    if (isWarning) {
        context.Warn("import-warning", place, "{}", message);
    } else {
        context.Inform("import-note", place, "{}", message);
    }
}

}  // namespace

void RelayImportReport(LoadContext& context, const TagValue& report) {
    const Place place{ImportReportKey};
    const ReportObject whole(context, report, place);
    for (const std::string_view key :
         {"nodeCount", "meshInstanceCount", "distinctMeshCount", "sharedMeshCount", "maxNodeDepth", "cameraNodeCount",
          "lightNodeCount", "importedLightCount", "primitiveCount", "skinCount", "animationCount", "clipCount"}) {
        whole.CheckNumber(key, true);
    }
    std::int64_t index = 0;
    for (const TagValue& diagnostic : whole.GetList("diagnostics", TagKind::Dictionary)) {
        RelayDiagnostic(context, diagnostic, place.With("diagnostics", index++));
    }
}

}  // namespace maquette::formats::cnj
