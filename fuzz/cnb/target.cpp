// An input is a model, a clip or a texture, and the files that it names. The first is a list of chunks, or a whole
// container, whose checksums are made right.

#include "harness/target.hpp"

#include <array>
#include <stdexcept>

#include "cnb/chunk_list.hpp"
#include "formats/cnb/reseal.hpp"
#include "formats/text.hpp"
#include "harness/exercise.hpp"
#include "harness/packed_files.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/read_back.hpp"

namespace maquette::fuzz {
namespace {

/// A compiled model can be any valid one, so it also tries the writers: what they write must load.
void WriteAndReadAgain(const ModelData& model, std::string_view name) {
    const LoadOptions options = GetLoadOptions();
    const EncodedModel encoded = EncodeModelData(model, name, {.Limits = options.Limits});
    try {
        test::ReadBack(encoded, options);
    } catch (const ContentLoadException& refusal) {
        if (refusal.GetCode() != "limit-exceeded") throw std::logic_error(refusal.what());
    }
}

}  // namespace

void RunTarget(std::string_view input) {
    const std::string name = "main.cnb";
    const std::shared_ptr<MemorySource> source = UnpackFiles(input, name);
    const Bytes stored = source->Read(name, {});
    const Bytes file = input.starts_with(formats::cnb::Signature)
                           ? test::Reseal({stored.begin(), stored.end()})
                           : formats::cnb::WriteContainer(ParseChunkList(formats::AsText(stored)));
    source->Add(name, file);

    const LoadOptions options = GetLoadOptions();
    formats::cnb::FileHeader header;
    if (file.size() >= sizeof header) std::memcpy(static_cast<void*>(&header), file.data(), sizeof header);
    if (header.Type <= formats::cnb::AssetType::TextureCube) {
        ContentManager(GetDevice(), source, options).Load<Texture>(name);
        DecodeImage(file, name, options.Limits);
    } else if (header.Type == formats::cnb::AssetType::AnimationClip) {
        LoadClip(*source, name, options);
    } else {
        ExerciseModel(source, name);
        // One writer for each input, since it takes as long as all the rest.
        constexpr std::array copies = {"copy.cnb", "copy.cnj", "copy.glb"};
        WriteAndReadAgain(LoadModelData(*source, name, options), copies[header.Checksum % copies.size()]);
    }
}

}  // namespace maquette::fuzz
