#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <vector>

namespace maquette::bench {

/// Another program, which ends with this object at the latest, and with this process however that ends.
/// What it prints goes to standard error.
class ChildProcess {
public:
    /// `settings`, each NAME=VALUE, override this process's environment.
    explicit ChildProcess(std::vector<std::string> command, std::vector<std::string> settings = {});
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Returns its peak of resident memory in bytes, or what it inherited from this process if that is more.
    /// Throws unless it succeeds.
    std::size_t Wait();

private:
    std::string name_;
    pid_t id_ = -1;
};

}  // namespace maquette::bench
