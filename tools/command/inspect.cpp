#include "inspect.hpp"

#include "console.hpp"
#include "inspection.hpp"

namespace maquette::command {

void Inspect(const InspectOptions& options) {
    const Inspection inspection = Examine(options.File, options.Model);
    PrintWarnings(inspection.Model.File, inspection.Model.Report);
    PrintResult(options.Json ? ToJson(inspection) : ToSummary(inspection, options.All));
}

}  // namespace maquette::command
