#include "effect_trial.hpp"

#include <fmt/core.h>

#include <optional>
#include <system_error>
#include <utility>

#include "command/content_path.hpp"
#include "command/limit_flag.hpp"
#include "maquette/fx/effect_description.hpp"
#include "platform/process.hpp"

namespace maquette::viewer {

void TryEffect(const std::string& program, const EffectTrial& trial, const std::atomic<bool>& isCancelled,
               std::chrono::milliseconds patience) {
    const auto failure = [&](const std::string& cause) {
        return ContentLoadException("fx-trial-failed", trial.Name, "", cause);
    };
    std::vector<std::string> words{program, std::string(TrialFlag), trial.File, trial.Root, trial.Name};
    for (std::string& limit : command::ListLimitSettings(trial.Limits)) words.push_back(std::move(limit));

    const auto deadline = std::chrono::steady_clock::now() + patience;
    std::optional<platform::ChildEnd> end;
    try {
        end = platform::RunChild(std::move(words),
                                 [&] { return isCancelled || std::chrono::steady_clock::now() > deadline; });
    } catch (const std::system_error& error) {
        throw failure("no process could be started to try it: " + error.code().message());
    }
    if (!end) throw failure("the shader compiler did not finish, and was stopped");
    if (end->Number == 0) return;
    throw failure(
        fmt::format("it crashes the shader compiler ({} {})", end->WasSignalled ? "signal" : "status", end->Number));
}

void CompileOnTrial(const std::vector<std::string>& words) {
    EffectTrial trial{words.at(0), words.at(1), words.at(2)};
    for (std::size_t index = 3; index < words.size(); ++index) command::SetLimit(trial.Limits, words[index]);
    platform::DisableCoreFiles();
    try {
        DescribeEffect(*command::FindContentPath(trial.File, trial.Root).Source, trial.Name, {.Limits = trial.Limits});
    } catch (const Exception&) {
        return;  // The viewer will meet the same error, and show it.
    }
}

}  // namespace maquette::viewer
