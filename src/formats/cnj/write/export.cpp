#include "formats/cnj/write/export.hpp"

#include <algorithm>
#include <utility>

namespace maquette::formats::cnj {

Export::Export(const ModelData& model, LoadContext& context)
    : Model(model), Context(context), IsMoved(model.Bones.size()) {
    const std::string& name = context.GetName();
    Folder = name.substr(0, name.rfind('/') + 1);
    if (!NeedsNoEscapes(Folder)) {
        context.Fail(
            "cnj-folder-unnameable", {},
            "a CNJ document cannot name files in a folder whose name has a quote or a control character, or is "
            "not UTF-8; rename the folder, or make it the content root");
    }
    Stem = ChooseStem(name.substr(Folder.size(), name.rfind('.') - Folder.size()));
    Names.Claim(name.substr(Folder.size()));

    for (const ClipData& clip : model.Clips) {
        for (const ChannelData& channel : clip.Channels) {
            if (MovesBone(channel.Kind)) IsMoved[static_cast<std::size_t>(channel.Target)] = true;
        }
    }
    Absolutes.reserve(model.Bones.size());
    for (const BoneData& bone : model.Bones) {
        const Matrix local = bone.GetTransform();
        Absolutes.push_back(bone.Parent < 0 ? local : local * ElementAt(Absolutes, bone.Parent));
    }
    // A reader ignores the first bone's transform, and takes a document with one bone for version 1.
    const auto roots = std::ranges::count_if(model.Bones, [](const BoneData& bone) { return bone.Parent < 0; });
    const bool hasPlainRoot = roots == 1 && model.Bones.size() > 1 && !IsMoved[0] && Absolutes[0] == Matrix::Identity;
    FirstBone = hasPlainRoot ? 0 : 1;
}

std::string Export::AddFile(const std::string& stem, std::string_view ending, Bytes contents) {
    const std::string name = Folder + Names.Claim(stem, ending).append(ending);
    Files.push_back({name, std::move(contents)});
    // The dot keeps a folder such as "take:1" from reading as a URI.
    return Folder.find(':') == std::string::npos ? name : "./" + name;
}

void JsonLines::Add(const JsonOutput& item) { text_.append(count_++ == 0 ? "\n" : ",\n").append(item.GetText()); }

JsonOutput StartDocument(int version, std::string_view type) {
    return JsonOutput::Object().Set("cnjVersion", version).Set("type", type);
}

Bytes FinishDocument(const JsonOutput& document) {
    std::vector<char> text;
    text.reserve(document.GetText().size() + 1);
    text.assign(document.GetText().begin(), document.GetText().end());
    text.push_back('\n');
    return ToBytes(std::move(text));
}

}  // namespace maquette::formats::cnj
