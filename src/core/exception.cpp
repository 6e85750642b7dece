#include "maquette/core/exception.hpp"

#include <utility>

namespace maquette {
namespace {

std::string Describe(const std::string& code, const std::string& file, const std::string& place,
                     const std::string& cause) {
    std::string text;
    const bool isLine = !place.empty() && place.find_first_not_of("0123456789") == std::string::npos;
    const bool namesFile = place.starts_with(file + ':');  // As the subject of an effect's warning does.
    if (!file.empty() && !namesFile) text += file + (isLine ? ":" : ": ");
    if (!place.empty()) text += place + ": ";
    return text + cause + " [" + code + "]";
}

}  // namespace

struct ContentLoadException::Details {
    std::string Code;
    std::string File;
    std::string Place;
    std::string Cause;
};

ContentLoadException::ContentLoadException(std::string code, std::string file, std::string place, std::string cause)
    : Exception(Describe(code, file, place, cause)),
      details_(std::make_shared<const Details>(
          Details{std::move(code), std::move(file), std::move(place), std::move(cause)})) {}

const std::string& ContentLoadException::GetCode() const noexcept { return details_->Code; }
const std::string& ContentLoadException::GetFile() const noexcept { return details_->File; }
const std::string& ContentLoadException::GetPlace() const noexcept { return details_->Place; }
const std::string& ContentLoadException::GetCause() const noexcept { return details_->Cause; }

}  // namespace maquette
