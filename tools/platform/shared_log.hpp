#pragma once

#include <string>

namespace maquette::platform {

/// A file to which several processes add whole lines.
class SharedLog {
public:
    /// Makes the file if it is missing. "-" is standard output. Throws Exception, as Append does.
    explicit SharedLog(std::string path);
    SharedLog(const SharedLog&) = delete;
    SharedLog& operator=(const SharedLog&) = delete;
    ~SharedLog();

    /// Adds the newline. A last line that a killed process left unfinished is ended first. If the disk fills,
    /// no part of the line stays in a named file.
    void Append(std::string line) const;

private:
    [[noreturn]] void Fail(int error) const;

    std::string path_;
    int descriptor_ = -1;
};

}  // namespace maquette::platform
