#include "maquette/formats/xnb_readers.hpp"

#include <algorithm>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette {

void XnbReaders::Add(XnbType type) {
    if (type.Name.empty()) throw ArgumentNullException("An XNB type needs a name.");
    if (std::ranges::find(types_, type.Name, &XnbType::Name) != types_.end()) {
        throw ArgumentException("The XNB type " + type.Name + " has already been added.");
    }
    if (type.Read && !type.Fields.empty()) {
        throw ArgumentException("The XNB type " + type.Name + " has both Fields and Read; it needs only one.");
    }
    types_.push_back(std::move(type));
}

}  // namespace maquette
