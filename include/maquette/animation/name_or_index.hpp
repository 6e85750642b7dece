#pragma once

#include <string>
#include <string_view>

namespace maquette {

/// An argument that picks a clip, bone, mesh or morph target by its name or by its index. Like a string_view, it only
/// borrows the name.
class NameOrIndex {
public:
    // NOLINTBEGIN(google-explicit-constructor)
    NameOrIndex(int index) : index_(index) {}
    NameOrIndex(std::string_view name) : name_(name), isName_(true) {}
    NameOrIndex(const std::string& name) : name_(name), isName_(true) {}
    NameOrIndex(const char* name) : name_(name != nullptr ? name : ""), isName_(true) {}
    // NOLINTEND(google-explicit-constructor)

    bool IsName() const { return isName_; }
    /// Empty for an index.
    std::string_view GetName() const { return name_; }
    /// -1 for a name.
    int GetIndex() const { return index_; }

private:
    std::string_view name_;
    int index_ = -1;
    bool isName_ = false;
};

}  // namespace maquette
