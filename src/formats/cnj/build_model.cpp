#include "formats/cnj/build_model.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "formats/cnj/build_bones.hpp"
#include "formats/cnj/build_parts.hpp"
#include "formats/gltf/cameras.hpp"

namespace maquette::formats::cnj {
namespace {

/// The clip that holds every weight track, since the files keep those apart from their clips.
constexpr std::string_view WeightClipName = "MorphWeights";

bool MorphAlike(const BuiltPart& a, const BuiltPart& b) {
    if (a.Weights != b.Weights) return false;
    if (!a.WeightChannel || !b.WeightChannel) return !a.WeightChannel && !b.WeightChannel;
    const auto equal = [](const SharedArray<float>& x, const SharedArray<float>& y) {
        return x.data() == y.data() || std::equal(x.begin(), x.end(), y.begin(), y.end());
    };
    return a.WeightChannel->Interpolation == b.WeightChannel->Interpolation &&
           equal(a.WeightChannel->Times, b.WeightChannel->Times) &&
           equal(a.WeightChannel->Values, b.WeightChannel->Values);
}

class MeshAssembler {
public:
    MeshAssembler(LoadContext& context, const ModelDescription& description, ModelData& model)
        : context_(context), description_(description), model_(model), builder_(context, description, model) {}

    /// The files skin and morph each part by itself, and ModelData each mesh, so parts that differ start a new mesh.
    void Add(const MeshDescription& source) {
        const BuiltPart* first = nullptr;
        const BuiltPart* morphed = nullptr;
        for (const std::size_t index : source.Parts) {
            const PartDescription& described = description_.Parts[index];
            const auto [entry, isNew] = parts_.try_emplace(index);
            if (isNew) entry->second = builder_.Build(described);
            const std::optional<BuiltPart>& built = entry->second;
            if (!built) continue;

            const bool morphs = !built->Weights.empty();
            // A mesh may list one part any number of times, and each is compared with the first.
            context_.Spend(built->Weights.size() + (built->WeightChannel ? built->WeightChannel->Values.size() : 0),
                           sizeof(float), described.Place);
            if (first == nullptr || first->IsSkinned != built->IsSkinned ||
                (morphs && morphed != nullptr && !MorphAlike(*morphed, *built))) {
                if (first != nullptr) {
                    context_.Inform(
                        "mesh-split", described.Place,
                        "it is skinned or morphed unlike the part before it, so it starts another mesh named {}",
                        Quote(source.Name));
                }
                StartMesh(source, built->IsSkinned, described.Place);
                first = &*built;
                morphed = nullptr;
            }
            if (morphs && morphed == nullptr) {
                morphed = &*built;
                TakeWeights(*built);
            }
            AppendPart(*built, described.Place);
        }
    }

    ClipData TakeWeightClip() { return std::move(weightClip_); }

private:
    void StartMesh(const MeshDescription& source, bool isSkinned, const Place& place) {
        context_.Spend(1, sizeof(MeshData) + source.Name.size(), place);
        model_.Meshes.push_back({.Name = source.Name,
                                 .Bone = std::max(source.Bone, 0),
                                 .Skin = isSkinned ? 0 : -1,
                                 .FirstPart = static_cast<std::uint32_t>(model_.Parts.size()),
                                 .HasParentBone = source.Bone >= 0});
    }

    void TakeWeights(const BuiltPart& part) {
        model_.Meshes.back().MorphWeights = part.Weights;
        if (!part.WeightChannel) return;
        ChannelData& channel = weightClip_.Channels.emplace_back(*part.WeightChannel);
        channel.Target = static_cast<int>(model_.Meshes.size() - 1);
        weightClip_.Duration = std::max(weightClip_.Duration, channel.Times[channel.Times.size() - 1]);
    }

    void AppendPart(const BuiltPart& part, const Place& place) {
        context_.CheckCount(model_.Parts.size() + 1, place);
        context_.Spend(1, sizeof(PartData), place);
        for (const auto& [number, state] : part.Variants) {
            model_.Variants[static_cast<std::size_t>(number)].Parts.emplace_back(state).Part =
                static_cast<int>(model_.Parts.size());
        }
        model_.Parts.push_back(part.Data);
        ++model_.Meshes.back().PartCount;
    }

    LoadContext& context_;
    const ModelDescription& description_;
    ModelData& model_;
    PartBuilder builder_;
    std::map<std::size_t, std::optional<BuiltPart>> parts_;
    ClipData weightClip_{std::string(WeightClipName)};
};

void AddDescribedClips(LoadContext& context, const ModelDescription& description, ModelData& model) {
    for (std::size_t index = 0; index < description.Clips.size(); ++index) {
        const ClipAsset& clip = description.Clips[index];
        const Place place = At("clips", index);
        const bool movesBones = clip.Space == ClipSpace::Bones;
        if (!movesBones && model.Skins.empty()) {
            context.Warn("clip-dropped", place, "{} moves joints, but the model has no skeleton; it was left out",
                         Quote(clip.Clip.Name));
            continue;
        }
        std::vector<ChannelData>& channels = model.Clips.emplace_back(clip.Bind(model)).Channels;
        // The bones that were added for joints are not the file's to name.
        if (movesBones) {
            std::erase_if(channels, [&](const ChannelData& each) {
                return std::cmp_greater_equal(each.Target, description.Bones.size());
            });
        }
        if (const std::size_t lost = clip.Clip.Channels.size() - channels.size(); lost != 0) {
            context.Warn("channel-dropped", place, "{} tracks of {} move {} that the model lacks", lost / 3,
                         Quote(clip.Clip.Name), movesBones ? "bones" : "joints");
        }
    }
}

void AddDescribedCameras(LoadContext& context, const ModelDescription& description, ModelData& model) {
    for (std::size_t index = 0; index < description.Cameras.size(); ++index) {
        const CameraDescription& source = description.Cameras[index];
        const Place place = At("cameras", index);
        if (source.Bone != -1) RequireBone(context, description, source.Bone, place);
        gltf::Camera stored;
        (source.IsPerspective ? stored.Perspective : stored.Orthographic) = source.Projection;
        std::optional<CameraData> camera = gltf::ConvertCamera(context, stored, place);
        if (!camera) continue;
        camera->Name = source.Name;
        camera->Bone = source.Bone != -1 ? source.Bone : AddBone(context, model, source.Name, 0, source.World);
        model.Cameras.push_back(std::move(*camera));
    }
}

}  // namespace

const VertexLayout& RequireVertexLayout(const LoadContext& context, std::uint32_t stride, const Place& place) {
    if (const VertexLayout* layout = FindVertexLayout(stride)) return *layout;
    std::string known;
    for (const VertexLayout& layout : VertexLayouts)
        known += fmt::format("{}{}", known.empty() ? "" : ", ", layout.Stride);
    context.Fail("stride-unknown", place, "a vertex stride of {} stands for no layout; those that do are {}", stride,
                 known);
}

void RequireBone(const LoadContext& context, const ModelDescription& description, int bone, const Place& place) {
    if (bone >= 0 && std::cmp_less(bone, description.Bones.size())) return;
    context.Fail("index-out-of-range", place, "it names bone {}, but the file has only {}", bone,
                 description.Bones.size());
}

ModelData BuildModel(LoadContext& context, const ModelDescription& description) {
    ModelData model;
    AddBones(context, description, model);
    for (const std::string& name : description.VariantNames) model.Variants.push_back({name});
    MeshAssembler meshes(context, description, model);
    for (const MeshDescription& mesh : description.Meshes) meshes.Add(mesh);
    if (!description.Skeleton.Parents.empty()) AddSkin(context, description.Skeleton, model);
    AddDescribedClips(context, description, model);
    if (ClipData weights = meshes.TakeWeightClip(); !weights.Channels.empty())
        model.Clips.push_back(std::move(weights));
    AddDescribedCameras(context, description, model);
    return model;
}

}  // namespace maquette::formats::cnj
