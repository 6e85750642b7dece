#include "render_outcome.hpp"

#include <array>
#include <new>

#include "maquette/core/exception.hpp"
#include "platform/process.hpp"
#include "program.hpp"

namespace maquette::command {

namespace {

std::string GetFailureCode(const std::exception& failure) {
    if (const auto* refusal = dynamic_cast<const ContentLoadException*>(&failure)) return refusal->GetCode();
    if (dynamic_cast<const GraphicsException*>(&failure) != nullptr) return "gpu-failed";
    return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ? "out-of-memory" : "render-failed";
}

}  // namespace

void Outcome::TakeFailure(const Input& input, const std::exception& failure) {
    const auto* refusal = dynamic_cast<const ContentLoadException*>(&failure);
    Status = refusal != nullptr && IsOtherContent(input, *refusal) ? Status::Ignored : Status::Failed;
    Code = GetFailureCode(failure);
    Message = DescribeFailure(failure);
    IsShortage = Code == "gpu-failed" || Code == "upload-failed" || Code == "device-lost" || Code == "out-of-memory";
}

std::string ToReportLine(const Input& input, const PictureFiles& files, const Outcome& outcome) {
    constexpr std::array statusNames{"drawn", "skipped", "ignored", "failed"};
    JsonWriter json;
    json.BeginObject().Key("file").Value(input.File);
    json.Key("status").Value(statusNames.at(static_cast<std::size_t>(outcome.Status)));
    json.Key("outputs").BeginArray();
    if (outcome.Status == Status::Drawn || outcome.Status == Status::Skipped) {
        for (int index = 0; index < files.GetCount(); ++index) json.Value(files.GetPath(index));
    }
    json.EndArray().Key("error");
    if (outcome.Status == Status::Failed) {
        json.BeginObject().Key("code").Value(outcome.Code).Key("message").Value(outcome.Message).EndObject();
    } else {
        json.Null();
    }
    json.Key("warnings").BeginArray();
    for (const Diagnostic& entry : outcome.Report) {
        if (entry.Severity != Severity::Warning) continue;
        json.BeginObject().Key("code").Value(entry.Code).Key("subject").Value(entry.Subject);
        json.Key("message").Value(entry.Message).EndObject();
    }
    json.EndArray();
    if (outcome.Status == Status::Drawn) {
        json.Key("empty").Value(!outcome.Shot.ShowsAnything).Key("triangles").Value(outcome.Shot.Statistics.Triangles);
        outcome.Clock.Write(json.Key("milliseconds"));
        json.Key("residentBytes").Value(platform::MeasureResidentBytes());
    }
    return json.EndObject().GetText();
}

std::string ToStatisticsLine(const Input& input, const std::string& device, const Outcome& outcome) {
    const SceneStatistics& statistics = outcome.Shot.Statistics;
    JsonWriter json;
    json.BeginObject().Key("file").Value(input.File).Key("device").Value(device);
    json.Key("instances").Value(statistics.Objects).Key("visible").Value(statistics.VisibleObjects);
    json.Key("drawCalls").Value(statistics.DrawCalls).Key("triangles").Value(statistics.Triangles);
    outcome.Clock.Write(json.Key("milliseconds"));
    return json.EndObject().GetText();
}

}  // namespace maquette::command
