#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace maquette {

/// The base of everything that Maquette throws.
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

/// The GPU or its driver is missing, or failed.
class GraphicsException : public Exception {
public:
    using Exception::Exception;
};

/// Any failure of a load. `what()` reads "file: place: cause [code]".
class ContentLoadException : public Exception {
public:
    ContentLoadException(std::string code, std::string file, std::string place, std::string cause);

    /// The kind of failure, such as "file-not-found". Codes are stable; docs/diagnostics.md lists them.
    const std::string& GetCode() const noexcept;
    const std::string& GetFile() const noexcept;
    /// Where in the file, such as "accessors[3]". Empty when the cause is the file as a whole.
    const std::string& GetPlace() const noexcept;
    const std::string& GetCause() const noexcept;

private:
    struct Details;
    std::shared_ptr<const Details> details_;  // Shared, because copying an exception must not throw.
};

}  // namespace maquette
