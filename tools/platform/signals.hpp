#pragma once

namespace maquette::platform {

/// Makes a write to a closed pipe, past a limit on file size or to a standard stream that was closed fail like any
/// other. Otherwise the first two end the process, and the last goes into whichever file is opened next.
void MakeWriteFaultsErrors();

/// While it lives, a request to stop waits. The same request again stops the program at once. Only one may live.
class HeldSignals {
public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();
};

}  // namespace maquette::platform
