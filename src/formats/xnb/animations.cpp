#include "formats/xnb/animations.hpp"

#include <array>
#include <utility>

#include "formats/xnb/object_reader.hpp"

namespace maquette::formats::xnb {
namespace {

bool IsSequenceReader(const TypeName& reader) {
    return reader.IsFramework("ListReader") || reader.IsFramework("ArrayReader");
}

/// The sample's classes are known only by their names, and a game may have changed what is in them.
[[noreturn]] void FailSampleLayout(const Document& input, const TypeName* found, std::string_view expected) {
    input.Fail(
        "xnb-reader-unknown",
        "the SkinningData is not the Skinned Model sample's: it has {} in place of {}; describe the game's class "
        "in LoadOptions::XnbReaders",
        found != nullptr ? Quote(found->Describe()) : "null", expected);
}

void ExpectReader(Document& input, std::string_view shortName) {
    const TypeName* reader = input.ReadTypeId();
    if (reader == nullptr || reader->GetShortName() != shortName) FailSampleLayout(input, reader, shortName);
}

/// Reads the type id of a list or an array of `element`.
void ExpectSequence(Document& input, std::string_view element) {
    const TypeName* reader = input.ReadTypeId();
    if (reader == nullptr || !IsSequenceReader(*reader) || reader->Arguments.size() != 1 ||
        ParseTypeName(reader->Arguments[0]).GetShortName() != element) {
        FailSampleLayout(input, reader, fmt::format("a list of {}", element));
    }
}

/// Reads the type ids of one of the sample's classes, which nearly always repeat.
class SampleClass {
public:
    SampleClass(Document& input, std::string_view name) : input_(input), name_(name) {}

    void Begin() {
        const TypeName* reader = input_.ReadTypeId();
        if (reader == nullptr) FailSampleLayout(input_, reader, name_);
        if (std::exchange(reader_, reader) == reader) return;
        isReflective_ = reader->IsFramework("ReflectiveReader") && reader->Arguments.size() == 1;
        if (isReflective_ ? ParseTypeName(reader->Arguments[0]).GetShortName() != name_
                          : reader->GetShortName() != fmt::format("{}Reader", name_)) {
            FailSampleLayout(input_, reader, name_);
        }
    }

    /// The sample's own readers, from before XNA had reflection, put a type id before every value.
    template <class T>
    T ReadMember(std::string_view reader) {
        if (!isReflective_) ExpectReader(input_, reader);
        return input_.Read<T>();
    }

private:
    Document& input_;
    std::string_view name_;
    const TypeName* reader_ = nullptr;
    bool isReflective_ = false;
};

StoredClip ReadSampleClip(Document& input) {
    ExpectReader(input, "StringReader");
    StoredClip clip{std::string(input.ReadString())};
    SampleClass clipClass(input, "AnimationClip");
    clipClass.Begin();
    clip.Ticks = clipClass.ReadMember<std::int64_t>("TimeSpanReader");
    ExpectSequence(input, "Keyframe");
    clip.Keys.resize(input.ReadCount(sizeof(Matrix)));
    SampleClass keyClass(input, "Keyframe");
    for (StoredKey& key : clip.Keys) {
        keyClass.Begin();
        key.Joint = keyClass.ReadMember<std::int32_t>("Int32Reader");
        key.Ticks = keyClass.ReadMember<std::int64_t>("TimeSpanReader");
        key.Transform = keyClass.ReadMember<Matrix>("MatrixReader");
    }
    return clip;
}

StoredClip ReadAetherClip(Document& input) {
    using Columns = std::array<Vector3, 4>;
    StoredClip clip{std::string(input.ReadString())};
    const TypeName* reader = input.ReadTypeId();
    if (reader == nullptr || reader->GetShortName() != "ClipReader") {
        input.Fail("xnb-invalid", "the animation {} is not a clip", Quote(clip.Name));
    }
    clip.Ticks = input.Read<std::int64_t>();
    clip.Keys.resize(input.ReadCount(sizeof(Columns)));
    for (StoredKey& key : clip.Keys) {
        key.Joint = input.Read<std::int32_t>();
        key.Ticks = input.Read<std::int64_t>();
        const auto rows = input.Read<Columns>();
        key.Transform = {{rows[0], 0}, {rows[1], 0}, {rows[2], 0}, {rows[3], 1}};
    }
    return clip;
}

template <class T>
std::vector<T> ReadCounted(Document& input) {
    return input.ReadArray<T>(input.ReadCount(sizeof(T)));
}

std::vector<StoredClip> ReadClips(ObjectReader& reader, StoredClip (*readClip)(Document&)) {
    const std::uint32_t count = reader.GetInput().ReadCount(1);
    reader.GetContext().Spend(count, sizeof(StoredClip) + sizeof(ClipData), {"clips"});
    std::vector<StoredClip> clips;
    while (clips.size() < count) {
        clips.push_back(readClip(reader.GetInput()));
        reader.GetContext().Spend(clips.back().Keys.size(), sizeof(StoredKey), {"clips"});
    }
    return clips;
}

void KeepAnimations(ObjectReader& reader, StoredAnimations animations) {
    if (reader.GetContents().Animations) {
        reader.GetContext().Warn("tag-dropped", {}, "the file has more than one skeleton; only the first is used");
    } else {
        reader.GetContents().Animations = std::move(animations);
    }
}

}  // namespace

TagValue ReadSkinningData(ObjectReader& reader) {
    Document& input = reader.GetInput();
    StoredAnimations animations;
    ExpectReader(input, "DictionaryReader");
    animations.Clips = ReadClips(reader, ReadSampleClip);
    ExpectSequence(input, "Matrix");
    animations.BindPose = ReadCounted<Matrix>(input);
    ExpectSequence(input, "Matrix");
    animations.InverseBindPose = ReadCounted<Matrix>(input);
    ExpectSequence(input, "Int32");
    animations.Parents = ReadCounted<std::int32_t>(input);
    KeepAnimations(reader, std::move(animations));

    // Many games add their joints' names. After a plain model's tag come only buffers and effects, so a collection
    // there can only be such a member.
    std::vector<TagValue> added;
    while (reader.IsInTagOfMainModel()) {
        const TypeName* next = input.PeekTypeId();
        if (next == nullptr || (!IsSequenceReader(*next) && !next->IsFramework("DictionaryReader"))) break;
        reader.GetContext().Spend(1, sizeof(TagValue), {});
        added.push_back(reader.ReadObject());
    }
    return added.empty() ? TagValue() : TagValue::FromList(std::move(added));
}

TagValue ReadAetherAnimations(ObjectReader& reader) {
    Document& input = reader.GetInput();
    StoredAnimations animations;
    animations.Clips = ReadClips(reader, ReadAetherClip);
    animations.BindPose = ReadCounted<Matrix>(input);
    animations.InverseBindPose = ReadCounted<Matrix>(input);
    animations.Parents = ReadCounted<std::int32_t>(input);
    // The library's first releases store no names, and nothing else tells their files apart.
    const std::size_t jointCount = animations.Parents.size();
    if (input.Remaining() >= sizeof(std::uint32_t) && input.Fork().Read<std::uint32_t>() == jointCount) {
        input.Skip(sizeof(std::uint32_t));
        while (animations.Names.size() < jointCount) animations.Names.emplace_back(input.ReadString());
    }
    KeepAnimations(reader, std::move(animations));
    return {};
}

}  // namespace maquette::formats::xnb
