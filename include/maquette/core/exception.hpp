#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace maquette {

/// The base of everything that Maquette throws, but for std::bad_alloc.
class Exception : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An argument cannot be used. The call changed nothing.
class ArgumentException : public Exception {
public:
    using Exception::Exception;
};

/// An argument is null, or a name is empty.
class ArgumentNullException : public ArgumentException {
public:
    using ArgumentException::ArgumentException;
};

/// An index or a number is outside its range.
class ArgumentOutOfRangeException : public ArgumentException {
public:
    using ArgumentException::ArgumentException;
};

/// The object's state does not allow the call.
class InvalidOperationException : public Exception {
public:
    using Exception::Exception;
};

/// Nothing has the name that was asked for.
class KeyNotFoundException : public Exception {
public:
    using Exception::Exception;
};

enum class GraphicsFailure {
    Other,        ///< Such as a missing driver, or a format or feature that the GPU lacks.
    OutOfMemory,  ///< The device still works. Release resources, or ask for less, and try again.
    DeviceLost,   ///< The device will never work again. Make a new one, and new resources for it.
};

/// The GPU or its driver is missing, or failed.
class GraphicsException : public Exception {
public:
    using Exception::Exception;
    GraphicsException(GraphicsFailure failure, const std::string& message) : Exception(message), failure_(failure) {}

    GraphicsFailure GetFailure() const noexcept { return failure_; }

private:
    GraphicsFailure failure_ = GraphicsFailure::Other;
};

/// Any failure of a load. `what()` reads "file: place: cause [code]", or like a compiler's "file:line: cause [code]"
/// when the place is a line number.
class ContentLoadException : public Exception {
public:
    ContentLoadException(std::string code, std::string file, std::string place, std::string cause);
    // Declared so that a move copies, which leaves no exception without its details.
    ContentLoadException(const ContentLoadException&) = default;
    ContentLoadException& operator=(const ContentLoadException&) = default;

    /// The kind of failure, such as "file-not-found". Codes are stable; docs/diagnostics.md lists them.
    const std::string& GetCode() const noexcept;
    /// As FileSource::Describe gives it. It may be a file that the loaded one refers to.
    const std::string& GetFile() const noexcept;
    /// Where in the file, such as "accessors[3]", or "12" for a line. Empty when the cause is the file as a whole.
    const std::string& GetPlace() const noexcept;
    const std::string& GetCause() const noexcept;

private:
    struct Details;
    std::shared_ptr<const Details> details_;  // Shared, because copying an exception must not throw.
};

}  // namespace maquette
