#pragma once

#include <functional>

namespace maquette::bench {

/// Runs `work` in a process of its own, whose TMPDIR is a new folder, and returns its exit status. However it ends,
/// by a crash or by Ctrl-C too, this waits for every process that it started and removes the folder. If a signal ended
/// it, the same signal then ends this process. Call it before any thread is started.
int RunInScratchFolder(const std::function<int()>& work);

}  // namespace maquette::bench
