#include "render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <future>
#include <map>
#include <utility>

#include "console.hpp"
#include "contact_sheet.hpp"
#include "content_path.hpp"
#include "growth_watch.hpp"
#include "maquette/formats/image_codec.hpp"
#include "mirror.hpp"
#include "platform/process.hpp"
#include "platform/shared_log.hpp"
#include "progress_bar.hpp"
#include "render_outcome.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

struct Job {
    command::Input Input;
    std::string Name;  ///< In the Mirror.
    PictureFiles Files;
    bool IsSkipped = false;
    bool NeedsModel = false;  ///< A skipped one does if the sheet cannot be made from its WebP.
};

std::vector<Job> PlanJobs(const RenderOptions& options, bool isFolder) {
    const Mirror mirror(options.Base);
    std::vector<Input> inputs = GatherInputs(options.Files, options.FilesFrom);
    if (inputs.empty()) PrintWarning("no model files were found");
    // The report and the sheet may be in it. And if it cannot be made, every file would be drawn only to fail.
    if (isFolder) MakeFolder(options.Output);
    std::vector<Job> jobs;
    for (Input& input : inputs) {
        Job job;
        job.Name = mirror.GetName(input.File);
        if (!IsInShard(job.Name, options.Shard)) continue;
        job.Files = PictureFiles(options, isFolder, job.Name);
        job.IsSkipped = options.SkipExisting && job.Files.AllExist();
        job.NeedsModel = input.Fault.empty() && (!job.IsSkipped || (options.Webp && !options.Sheet.empty()));
        job.Input = std::move(input);
        jobs.push_back(std::move(job));
    }
    return jobs;
}

/// The files that flags name for every picture.
InputFiles ListSharedInputs(const RenderOptions& options) {
    InputFiles inputs;
    for (const std::string& file : {options.Environment, options.Effects.File, options.FilesFrom}) inputs.Add(file);
    for (const Setting& setting : options.Effects.Settings) inputs.Add(setting.Value);
    return inputs;
}

/// A model's name after --report means that the report's own was left out.
void CheckReportFile(const std::string& report, InputFiles inputs, const std::vector<Job>& jobs) {
    std::error_code missing;
    if (report == "-" || !std::filesystem::is_regular_file(report, missing)) return;
    if (HasModelExtension(report)) throw Exception(report + ": it is a model, so the report was not added to it");
    for (const Job& job : jobs) inputs.Add(job.Input.File);
    inputs.RefuseAsOutput(report);
}

/// A long run should not end by finding that the sheet has nowhere to go.
std::optional<ContactSheet> StartSheet(RenderOptions& options, std::size_t count) {
    if (options.Sheet.empty()) return std::nullopt;
    FindOutputName(options.Sheet, "");
    ContactSheet sheet(options.Sheet, count, {options.Width, options.Height});
    if (options.Output.empty()) {
        options.Width = sheet.GetTileSize().X;
        options.Height = sheet.GetTileSize().Y;
    }
    return sheet;
}

/// Draws the jobs in order on one device, while another thread loads the next.
class RenderRun {
public:
    explicit RenderRun(RenderOptions options)
        : options_(std::move(options)),
          isFolder_(WritesToFolder(options_)),
          jobs_(PlanJobs(options_, isFolder_)),
          sharedInputs_(ListSharedInputs(options_)),
          sheet_(StartSheet(options_, jobs_.size())),
          studio_(options_),
          bar_(jobs_.size() > 1 || options_.Frames > 1 ? CountWork() : 0) {
        sharedInputs_.RefuseAsOutput(options_.Sheet);
        CheckReportFile(options_.ReportFile, sharedInputs_, jobs_);
        if (!options_.ReportFile.empty()) log_.emplace(options_.ReportFile);
    }

    /// Returns whether none failed.
    bool Finish() {
        for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
            if (IsWork(*job)) bar_.Show(workDone_, job->Input.File);
            Record(*job, job->NeedsModel ? Draw(job) : Recall(*job));
            if (IsWork(*job)) ++workDone_;
            if (job->NeedsModel && jobs_.size() > 1) LimitMemory();
        }
        if (sheet_) sheet_->Finish();
        bar_.Hide();
        if (jobs_.size() > 1 && GetTerminalWidth() > 0) PrintTally();
        return tally_[Status::Failed] == 0;
    }

private:
    /// What takes no time is left off the bar, so that a resumed run knows its time left.
    bool IsWork(const Job& job) const { return job.NeedsModel || sheet_; }
    std::size_t CountWork() const {
        return static_cast<std::size_t>(std::ranges::count_if(jobs_, [this](const Job& job) { return IsWork(job); }));
    }

    std::future<Subject> Load(const Job& job, std::launch policy) {
        return std::async(policy, [this, &job] { return studio_.Load(job.Input.File); });
    }

    Outcome Draw(std::vector<Job>::iterator job) {
        if (jobs_.size() == 1) return Attempt(*job, [&] { return studio_.Load(job->Input.File); });
        studio_.Open();  // If this fails, no file would fare better.
        std::future<Subject> own = next_.valid() ? std::move(next_) : Load(*job, std::launch::deferred);
        own.wait();
        const auto next = std::ranges::find_if(job + 1, jobs_.end(), &Job::NeedsModel);
        if (next != jobs_.end() && !growth_.HasGrown()) next_ = Load(*next, std::launch::async | std::launch::deferred);
        Outcome outcome = Attempt(*job, [&] { return own.get(); });
        if (!outcome.IsShortage) return outcome;

        // A neighbour may have taken the memory, and the device may be lost, so it is tried alone on a new one.
        next_ = {};
        bar_.Hide();
        studio_.Close();
        studio_.Open();
        outcome = Attempt(*job, [&] { return studio_.Load(job->Input.File); });
        if (outcome.IsShortage) studio_.Close();
        return outcome;
    }

    /// Growth may be only the next model's. So the file after it is drawn with none loading, and the device is replaced
    /// if the growth outlasts that file.
    void LimitMemory() {
        platform::ReturnFreeMemory();
        growth_.Note(platform::MeasureResidentBytes());
        if (!growth_.HasGrown() || next_.valid()) return;
        studio_.Close();
        platform::ReturnFreeMemory();
        growth_ = {};
    }

    /// A texture is often named like its model, and so is a picture.
    void ProtectInputs(const Job& job, const InputFiles& inputs) {
        if (sheet_ && inputs.Contains(options_.Sheet)) {
            sheet_.reset();
            inputs.RefuseAsOutput(options_.Sheet);
        }
        for (int index = 0; !job.IsSkipped && index < job.Files.GetCount(); ++index) {
            inputs.RefuseAsOutput(job.Files.GetPath(index));
            sharedInputs_.RefuseAsOutput(job.Files.GetPath(index));
        }
    }

    Outcome Attempt(const Job& job, const std::function<Subject()>& load) {
        Outcome outcome{.Status = job.IsSkipped ? Status::Skipped : Status::Drawn};
        try {
            Subject subject = load();
            ProtectInputs(job, subject.Inputs);
            outcome.Report = subject.Model.GetReport();
            outcome.Shot = Shoot(subject, studio_, job.IsSkipped ? PictureFiles() : job.Files, options_,
                                 [&](double fraction) { bar_.Show(workDone_ + fraction, job.Input.File); });
            outcome.Clock = subject.Clock;
        } catch (const std::exception& failure) {
            outcome.TakeFailure(job.Input, failure);
        }
        return outcome;
    }

    /// The outcome of a job that has nothing to draw.
    Outcome Recall(const Job& job) const {
        Outcome outcome{.Status = Status::Skipped};
        try {
            if (!job.Input.Fault.empty()) {
                throw ContentLoadException("file-unreadable", job.Input.File, "", job.Input.Fault);
            }
            if (!sheet_) return outcome;
            const std::string picture = job.Files.GetPath(0);
            const Limits& limits = options_.Model.Load.Limits;
            outcome.Shot.First = DecodeImage(ReadNamedFile(picture, limits), picture, limits);
        } catch (const std::exception& failure) {
            outcome.TakeFailure(job.Input, failure);
        }
        return outcome;
    }

    void Record(const Job& job, const Outcome& outcome) {
        const std::string& file = job.Input.File;
        bar_.Hide();
        ++tally_[outcome.Status];
        PrintWarnings(file, outcome.Report);
        if (outcome.Status == Status::Failed) {
            const bool needsName = jobs_.size() > 1 && !outcome.Message.starts_with(file + ":");
            PrintError(OnlyIf(needsName, file + ": ") + outcome.Message);
            if (sheet_) sheet_->AddFailure(job.Name, outcome.Code);
        } else if (outcome.Status != Status::Ignored && sheet_) {
            sheet_->Add(job.Name, outcome.Shot.First);
        }
        if (outcome.Status == Status::Drawn) {
            if (!outcome.Shot.ShowsAnything) PrintWarning(file + ": nothing is in view, so the picture is empty");
            if (options_.Stats) {
                PrintResult(ToStatisticsLine(job.Input, studio_.Open().GetAdapterName(), outcome) + "\n");
            }
        }
        if (log_) log_->Append(ToReportLine(job.Input, job.Files, outcome));
    }

    void PrintTally() {
        const auto count = [this](Status status, const char* words) {
            return OnlyIf(tally_[status] > 0, fmt::format("{} {}", tally_[status], words));
        };
        PrintNote(JoinFacts({count(Status::Drawn, "drawn"), count(Status::Skipped, "skipped"),
                             count(Status::Ignored, "not models"), count(Status::Failed, "failed")}));
    }

    RenderOptions options_;
    bool isFolder_;
    std::vector<Job> jobs_;
    InputFiles sharedInputs_;
    std::optional<ContactSheet> sheet_;
    Studio studio_;
    ProgressBar bar_;
    std::optional<platform::SharedLog> log_;
    GrowthWatch growth_;
    double workDone_ = 0;
    std::map<Status, std::size_t> tally_;
    std::future<Subject> next_;  // Last, so that its thread has ended before what it uses goes.
};

}  // namespace

bool WritesToFolder(const RenderOptions& options) {
    if (options.Output.empty()) return false;
    std::error_code unknown;
    return options.Files.size() != 1 || !options.FilesFrom.empty() || !options.Base.empty() ||
           options.Output.ends_with('/') || std::filesystem::is_directory(options.Output, unknown) ||
           std::filesystem::is_directory(options.Files.front(), unknown);
}

bool Render(const RenderOptions& options) { return RenderRun(options).Finish(); }

}  // namespace maquette::command
