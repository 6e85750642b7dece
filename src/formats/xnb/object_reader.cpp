#include "formats/xnb/object_reader.hpp"

#include <algorithm>
#include <exception>
#include <new>

#include "formats/xnb/effects.hpp"
#include "formats/xnb/textures.hpp"
#include "formats/xnb/values.hpp"

namespace maquette::formats::xnb {
namespace {

using PlainFunction = TagValue (*)(ObjectReader&);

template <auto Read>
TagValue ReadGeometry(ObjectReader& reader) {
    reader.GetContext().Spend(1, sizeof(Resource), {});
    return TagValue::FromObject(Resource(Read(reader.GetInput())));
}

template <auto Read>
TagValue ReadMaterial(ObjectReader& reader) {
    reader.GetContext().Spend(1, sizeof(Resource), {});
    return TagValue::FromObject(Resource(Read(reader)));
}

/// Aether's buffers are XNA's, and then whether they are write-only.
template <auto Read>
TagValue ReadAetherBuffer(ObjectReader& reader) {
    TagValue buffer = ReadGeometry<Read>(reader);
    reader.ReadBoolean();
    return buffer;
}

constexpr std::pair<std::string_view, PlainFunction> FrameworkClasses[] = {
    {"Model", ReadStoredModel},
    {"String", [](ObjectReader& reader) { return TagValue(reader.ReadString()); }},
    {"ExternalReference", [](ObjectReader& reader) { return reader.ReadAssetReference(); }},
    {"VertexDeclaration", ReadGeometry<ReadDeclaration>},
    {"VertexBuffer", ReadGeometry<ReadVertexBuffer>},
    {"IndexBuffer", ReadGeometry<ReadIndexBuffer>},
    {"BasicEffect", ReadMaterial<ReadBasicEffect>},
    {"SkinnedEffect", ReadMaterial<ReadSkinnedEffect>},
    {"DualTextureEffect", ReadMaterial<ReadDualTextureEffect>},
    {"AlphaTestEffect", ReadMaterial<ReadAlphaTestEffect>},
    {"EnvironmentMapEffect", ReadMaterial<ReadEnvironmentMapEffect>},
    {"EffectMaterial", ReadMaterial<ReadEffectMaterial>},
    {"Effect", ReadMaterial<ReadCompiledEffect>},
    {"BoundingFrustum", [](ObjectReader& reader) { return TagValue(reader.ReadMatrix()); }},
    {"Curve", ReadCurve},
};

constexpr std::pair<std::string_view, PlainFunction> AetherClasses[] = {
    {"Animations", ReadAetherAnimations},
    {"CpuAnimatedVertexBuffer", ReadAetherBuffer<ReadVertexBuffer>},
    {"DynamicVertexBuffer", ReadAetherBuffer<ReadVertexBuffer>},
    {"DynamicIndexBuffer", ReadAetherBuffer<ReadIndexBuffer>},
};

ReadFunction FindClass(std::span<const std::pair<std::string_view, PlainFunction>> classes, std::string_view type) {
    const auto found = std::ranges::find(classes, type, &std::pair<std::string_view, PlainFunction>::first);
    return found != classes.end() ? found->second : nullptr;
}

/// The texture stays a file of its own, to be decoded only if something draws it.
TagValue ReadInlineTexture(ObjectReader& reader, const TypeName& name, TextureShape shape) {
    Document& input = reader.GetInput();
    ByteReader start = input.Fork();
    SkipTexture(input, shape);
    const std::span<const std::byte> payload = start.ReadSpan(input.Offset() - start.Offset());
    reader.GetContext().Spend(payload.size(), 1, {});
    return reader.AddImage(WrapObject(input.GetVersion(),
                                      fmt::format("Microsoft.Xna.Framework.Content.{}", name.GetShortName()), payload));
}

ReadFunction FindBuiltInReader(const TypeName& name) {
    std::string_view type = name.GetShortName();
    if (!type.ends_with("Reader")) return {};
    type.remove_suffix(std::string_view("Reader").size());
    if (type == "SkinningData") return ReadSkinningData;
    if (name.Name.find(".Aether.") != std::string_view::npos) return FindClass(AetherClasses, type);
    if (!name.IsFramework()) return {};
    if (type == "Reflective" && name.Arguments.size() == 1) {
        return ParseTypeName(name.Arguments[0]).GetShortName() == "SkinningData" ? ReadSkinningData : nullptr;
    }
    if (const std::optional<TextureShape> shape = FindTextureShape(&name)) {
        return [&name, shape = *shape](ObjectReader& reader) { return ReadInlineTexture(reader, name, shape); };
    }
    if (!name.Arguments.empty()) return FindGenericReader(type, name.Arguments);
    if (ReadFunction read = FindStructReader(type)) return read;
    return FindClass(FrameworkClasses, type);
}

/// Whether a type is known to be a class, whose values name their readers.
bool IsKnownClass(const TypeName& name) {
    const std::string_view type = name.GetShortName();
    if (type == "SkinningData") return true;
    if (type != name.Name) return name.IsFramework();
    // A name from an XnbField.
    return type == "object" || type == "Object" || type == "string" || type.starts_with("Texture") ||
           FindClass(FrameworkClasses, type);
}

}  // namespace

std::uint32_t GetDeepestNesting(const Limits& limits) { return std::min<std::uint32_t>(limits.MaxNesting, 256); }

ObjectReader::ObjectReader(LoadContext& context, const Bytes& file, ModelData& model)
    : context_(context),
      model_(model),
      input_(context, file),
      textures_(context, model),
      readers_(input_.GetReaders().size()),
      finder_(context.GetSource()) {
    for (const TypeName& reader : input_.GetReaders()) {
        if (reader.Arguments.size() != 1 || !reader.IsFramework("EnumReader")) continue;
        const TypeName type = ParseTypeName(reader.Arguments[0]);
        enums_.insert({type.Name, type.GetShortName()});
    }
}

void ObjectReader::ReadAll() {
    const TypeName* main = input_.PeekTypeId();
    isMainModel_ = main != nullptr && main->IsFramework("ModelReader");
    contents_.Main = ReadObject();
    isMainModel_ = false;
    context_.Spend(input_.GetSharedCount(), sizeof(TagValue), {"shared resources"});
    contents_.Shared.resize(std::size_t{input_.GetSharedCount()} + 1);
    for (std::size_t id = 1; id < contents_.Shared.size(); ++id) contents_.Shared[id] = ReadObject();
    if (input_.Remaining() > 0) {
        context_.Warn("bytes-unread", {input_.DescribeOffset()},
                      "{} bytes follow the last object; a type may have more fields than its reader takes",
                      input_.Remaining());
    }
}

TagValue ObjectReader::ReadObject() {
    const TypeName* name = input_.ReadTypeId();
    if (name == nullptr) return {};
    ReadFunction& read = readers_[static_cast<std::size_t>(name - input_.GetReaders().data())];
    if (!read) read = FindReader(*name);
    return ReadNested(read);
}

TagValue ObjectReader::ReadNested(const ReadFunction& read) {
    const std::uint32_t deepest = GetDeepestNesting(context_.GetLimits());
    if (depth_ >= deepest)
        input_.Fail("limit-exceeded", "objects nest more than {} deep (Limits::MaxNesting)", deepest);
    ++depth_;
    TagValue value = read(*this);
    --depth_;
    return value;
}

const XnbType* ObjectReader::FindRegistered(const TypeName& name, std::string XnbType::*member) const {
    const XnbReaders* registry = context_.GetOptions().XnbReaders.get();
    if (registry == nullptr) return nullptr;
    const XnbType* found = nullptr;
    for (const XnbType& type : registry->GetTypes()) {
        const std::string_view registered = ParseTypeName(type.*member).Name;
        if (registered.empty() || !name.Matches(registered)) continue;
        if (found == nullptr || registered == name.Name) found = &type;
    }
    return found;
}

ReadFunction ObjectReader::FindReader(const TypeName& name) const {
    const XnbType* type = FindRegistered(name, &XnbType::Reader);
    const bool namesType =
        name.Arguments.size() == 1 && (name.IsFramework("ReflectiveReader") || name.IsFramework("EnumReader"));
    if (type == nullptr && namesType) type = FindRegistered(ParseTypeName(name.Arguments[0]), &XnbType::Name);
    if (type != nullptr) return [type](ObjectReader& reader) { return reader.ReadRegistered(*type); };
    if (ReadFunction read = FindBuiltInReader(name)) return read;
    if (namesType) FailUnknown("type", ParseTypeName(name.Arguments[0]));
    FailUnknown("reader", name);
}

const ReadFunction& ObjectReader::GetFieldReader(std::string_view type) {
    const auto known = fieldReaders_.find(type);
    return (known != fieldReaders_.end() ? known : fieldReaders_.emplace(type, FindFieldReader(type)).first)->second;
}

ReadFunction ObjectReader::FindFieldReader(std::string_view type) const {
    const TypeName name = ParseTypeName(type);
    const auto nest = [](ReadFunction read) {
        return [read = std::move(read)](ObjectReader& reader) { return reader.ReadNested(read); };
    };
    // The generic types of an XnbField are all classes.
    if (name.IsArray || type.find('<') != std::string_view::npos) return &ObjectReader::ReadObject;
    if (type.ends_with('?')) return nest(FindGenericReader("Nullable", {type.substr(0, type.size() - 1)}));
    if (name.IsFramework("Nullable") && name.Arguments.size() == 1)
        return nest(FindGenericReader("Nullable", name.Arguments));

    ReadFunction builtIn = name.IsFramework() ? FindStructReader(name.GetShortName()) : nullptr;
    if (const XnbType* registered = FindRegistered(name, &XnbType::Name); registered != nullptr && !builtIn) {
        if (!registered->IsValueType) return &ObjectReader::ReadObject;
        return nest([registered](ObjectReader& reader) { return reader.ReadRegistered(*registered); });
    }
    if (builtIn) return builtIn;
    if (enums_.contains(name.Name)) return FindStructReader("Int32");
    // Nothing in the file says whether a game's type is a struct, so its first byte cannot be trusted as a type id.
    if (!IsKnownClass(name)) FailUnknown("type", name);
    return &ObjectReader::ReadObject;
}

void ObjectReader::CallGame(std::string_view subject, const std::function<void()>& call) const {
    try {
        call();
    } catch (const ContentLoadException&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        input_.Fail("xnb-reader-failed", "the reader of {} failed: {}", subject, failure.what());
    }
}

TagValue ObjectReader::ReadRegistered(const XnbType& type) {
    if (type.Read) {
        TagValue value;
        CallGame(type.Name, [&] { value = type.Read(*this); });
        return value;
    }
    context_.Spend(type.Fields.size(), sizeof(Tag), {});
    std::vector<Tag> fields;
    fields.reserve(type.Fields.size());
    for (const XnbField& field : type.Fields) {
        fields.push_back({field.Name, field.IsSharedResource ? ReadSharedResource({}) : ReadField(field.Type)});
    }
    return TagValue::FromTags(std::move(fields));
}

void ObjectReader::FailUnknown(std::string_view kind, const TypeName& name) const {
    input_.Fail("xnb-reader-unknown",
                "the {} {} is unknown, and cannot be skipped; describe it in LoadOptions::XnbReaders", kind,
                Quote(name.Describe()));
}

std::uint32_t ObjectReader::ReadSharedId() {
    const std::uint32_t id = input_.ReadPacked();
    if (id > input_.GetSharedCount()) {
        input_.Fail("index-out-of-range", "it names shared resource {}, but the file has {}", id,
                    input_.GetSharedCount());
    }
    return id;
}

TagValue ObjectReader::ReadSharedResource(std::function<void(const TagValue&)> bind) {
    const std::uint32_t id = ReadSharedId();
    if (id == 0) return {};
    if (bind) contents_.Bindings.emplace_back(id, std::move(bind));
    return TagValue::FromObject(SharedReference{id});
}

}  // namespace maquette::formats::xnb
