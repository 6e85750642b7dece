#pragma once

#include <exception>
#include <string>

#include "maquette/core/report.hpp"
#include "phase_clock.hpp"
#include "render_files.hpp"
#include "render_inputs.hpp"
#include "render_shoot.hpp"

namespace maquette::command {

enum class Status { Drawn, Skipped, Ignored, Failed };

/// What became of one input.
struct Outcome {
    /// Makes it a failure, or for other content than a model ignored.
    void TakeFailure(const Input& input, const std::exception& failure);

    command::Status Status = Status::Drawn;
    std::string Code;         ///< Of a failure.
    std::string Message;      ///< Of a failure.
    bool IsShortage = false;  ///< Whether it failed for want of memory, or in the GPU.
    maquette::Report Report;
    command::Shot Shot;
    PhaseClock Clock;
};

/// The lines of --report and --stats, without their ends.
std::string ToReportLine(const Input& input, const PictureFiles& files, const Outcome& outcome);
std::string ToStatisticsLine(const Input& input, const std::string& device, const Outcome& outcome);

}  // namespace maquette::command
