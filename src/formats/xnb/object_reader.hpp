#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/file_finder.hpp"
#include "formats/texture_references.hpp"
#include "formats/xnb/animations.hpp"
#include "formats/xnb/document.hpp"
#include "formats/xnb/stored_model.hpp"
#include "maquette/formats/xnb_readers.hpp"

namespace maquette::formats::xnb {

// Every object is read as a TagValue. These two kinds travel in one as its object, and never reach a finished tag.

/// What parts are drawn with.
using Resource = std::variant<StoredDeclaration, StoredVertices, IndexData, MaterialData>;

/// Stands for a shared resource until that has been read.
struct SharedReference {
    std::uint32_t Id = 0;
};

/// Null unless the value holds an object of this type.
template <class T>
const T* FindObject(const TagValue& value) {
    return value.GetKind() == TagKind::Object ? std::any_cast<T>(&value.GetObject()) : nullptr;
}

/// What a file's objects amount to.
struct Contents {
    TagValue Main;
    std::vector<TagValue> Shared;  ///< By id. The first is null.
    std::vector<std::pair<std::uint32_t, std::function<void(const TagValue&)>>> Bindings;
    std::size_t ModelCount = 0;
    StoredModel Model;  ///< The first.
    std::optional<StoredAnimations> Animations;
};

using ReadFunction = std::function<TagValue(ObjectReader&)>;

/// Reads a file's objects, each with the reader that it names.
class ObjectReader final : public XnbReader {
public:
    /// Borrows `context`, and `model`, to which it adds images.
    ObjectReader(LoadContext& context, const Bytes& file, ModelData& model);

    /// Reads the main object and the shared resources into GetContents().
    void ReadAll();

    LoadContext& GetContext() { return context_; }
    Document& GetInput() { return input_; }
    Contents& GetContents() { return contents_; }
    /// Whether the object being read belongs directly to a Model that is the main object.
    bool IsInTagOfMainModel() const { return depth_ == 2 && isMainModel_; }

    std::string ReadString() override { return std::string(input_.ReadString()); }
    std::span<const std::byte> ReadBytes(std::size_t count) override { return input_.ReadSpan(count); }
    TagValue ReadObject() override;
    TagValue ReadField(std::string_view type) override { return GetFieldReader(type)(*this); }
    TagValue ReadSharedResource(std::function<void(const TagValue&)> bind) override;
    std::string ReadExternalReference() override;
    TagValue ReadTextureReference() override;

    /// 0 for none, else an index into Contents::Shared.
    std::uint32_t ReadSharedId();
    /// An external reference to an asset of any type: an image if it is a texture, and else its name.
    TagValue ReadAssetReference();
    /// An object whose external references are all to textures.
    TagValue ReadEffectParameters();
    /// The name from the content root of what the file refers to, unless that is outside it.
    std::optional<std::string> Resolve(std::string_view reference) const;
    /// Adds a texture that is stored in the file.
    TagValue AddImage(Bytes encoded);

    /// What reads a field or an element of this type. It lasts as long as this object.
    const ReadFunction& GetFieldReader(std::string_view type);

    /// Runs the game's own code, and refuses the file if that throws.
    void CallGame(std::string_view subject, const std::function<void()>& call) const;

    /// The resource that a value must hold. `what` is its kind, such as "an effect".
    template <class T>
    const T& Require(const TagValue& value, std::string_view what, const Place& place) const {
        const T* resource = std::get_if<T>(FindObject<Resource>(value));
        if (resource == nullptr) context_.Fail("xnb-invalid", place, "another object stands where {} should be", what);
        return *resource;
    }

private:
    ReadFunction FindReader(const TypeName& name) const;
    ReadFunction FindFieldReader(std::string_view type) const;
    const XnbType* FindRegistered(const TypeName& name, std::string XnbType::*member) const;
    TagValue ReadNested(const ReadFunction& read);
    TagValue ReadRegistered(const XnbType& type);
    std::string ResolveOrDrop(std::string_view reference);
    [[noreturn]] void FailUnknown(std::string_view kind, const TypeName& name) const;

    LoadContext& context_;
    ModelData& model_;
    Document input_;
    TextureReferences textures_;
    Contents contents_;
    std::vector<ReadFunction> readers_;  // By the file's table; each is found when first used.
    std::map<std::string, ReadFunction, std::less<>> fieldReaders_;
    std::set<std::string_view> enums_;       // The types that the table lists as enums, by full and by short name.
    std::map<std::string, bool> isTexture_;  // By file.
    FileFinder finder_;
    std::uint32_t depth_ = 0;
    bool isMainModel_ = false;
    bool isInEffect_ = false;
};

/// How deep objects may nest. Reading them recurses, so a generous limit is not taken at its word.
std::uint32_t GetDeepestNesting(const Limits& limits);

}  // namespace maquette::formats::xnb
