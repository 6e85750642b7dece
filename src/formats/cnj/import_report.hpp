#pragma once

#include "formats/load_context.hpp"

namespace maquette::formats::cnj {

/// The key of what the converter that wrote a CNJ model reported, and the name of the model's tag that keeps it.
inline constexpr std::string_view ImportReportKey = "gltfImportReport";

/// Checks it, and adds its diagnostics to this load's report.
void RelayImportReport(LoadContext& context, const TagValue& report);

}  // namespace maquette::formats::cnj
