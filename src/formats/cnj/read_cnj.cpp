#include "formats/cnj/read_cnj.hpp"

#include <limits>
#include <map>
#include <set>
#include <utility>

#include "formats/cnj/binaries.hpp"
#include "formats/cnj/build_model.hpp"
#include "formats/cnj/import_report.hpp"
#include "formats/cnj/model_document.hpp"
#include "formats/cnj/read_clip.hpp"
#include "formats/cnj/sidecars.hpp"

namespace maquette::formats::cnj {
namespace {

/// Completes a document's description from its sidecars.
class DocumentReader {
public:
    DocumentReader(LoadContext& context, ModelDocument document, PathOrigin origin)
        : context_(context), document_(std::move(document)), model_(document_.Model), sidecars_(context, origin) {}

    void ReadCnjMeshes() {
        const bool hasHierarchy = model_.Bones.size() > 1;
        for (std::size_t bone = 1; bone < model_.Bones.size(); ++bone) {
            if (model_.Bones[bone].Name.empty()) model_.Bones[bone].Name = fmt::format("Node{}", bone);
        }
        if (!hasHierarchy) model_.Bones.resize(1);

        int group = -1;
        for (std::size_t index = 0; index < document_.Entries.size(); ++index) {
            MeshEntry& entry = document_.Entries[index];
            const Place place = At("meshes", index);
            if (IsSkipped(entry, place)) continue;
            const std::size_t part = AddPart(entry, true, place);
            if (entry.VariantOf >= 0) {
                AddVariant(entry, part, place);
                continue;
            }
            owners_[index] = part;
            if (entry.PartOfMesh < 0 || entry.PartOfMesh != group) AddCnjMesh(entry, hasHierarchy, place);
            group = entry.PartOfMesh;
            model_.Meshes.back().Parts.push_back(part);
        }
    }

    void ReadSkinnedParts() {
        model_.Bones.resize(1);
        for (std::size_t index = 0; index < document_.Entries.size(); ++index) {
            MeshEntry& entry = document_.Entries[index];
            const Place place = At("parts", index);
            if (IsSkipped(entry, place)) continue;
            if (entry.Stride != SkinnedModelStride) {
                context_.Fail("property-invalid", place.With("vertexStride"), "it should be {}, but is {}",
                              SkinnedModelStride, entry.Stride);
            }
            model_.Meshes.push_back({entry.Name, 0, {AddPart(entry, false, place)}});
        }
    }

    ModelData Finish(std::string_view format) {
        if (const std::string& path = document_.Skeleton; !path.empty()) {
            const Bytes file = sidecars_.Read(path, {"skeleton"});
            model_.Skeleton = ReadWithin(path, [&] { return ReadSkeletonSidecar(context_, file); });
            model_.Skeleton.Bones = std::move(document_.SkeletonBones);
        }
        ReadClips();
        model_.ReferencesFrom = sidecars_.GetOrigin();
        ModelData model = BuildModel(context_, model_);
        model.Format = format;
        if (!document_.ImportReport.IsNull()) {
            RelayImportReport(context_, document_.ImportReport);
            model.Tags = TagValue::FromTags({{std::string(ImportReportKey), document_.ImportReport}});
        }
        return model;
    }

private:
    bool IsSkipped(const MeshEntry& entry, const Place& place) {
        if (!entry.Vertices.empty() && !entry.Indices.empty() && entry.Stride > 0) return false;
        context_.Warn("entry-skipped", place, R"(it lacks "vertices", "indices" or a stride above 0; it was left out)");
        return true;
    }

    Bytes ReadElements(const std::string& path, std::uint32_t size, std::string_view what, const Place& place) {
        Bytes data = sidecars_.Read(path, place.With(what));
        if (data.size() % size != 0) {
            context_.Fail(
                "sidecar-invalid", place.With(what),
                "the {} bytes of {} are not a whole number of {} of {} bytes: it is cut short, or of another layout",
                data.size(), Quote(path), what, size);
        }
        if (data.size() / size > std::numeric_limits<std::uint32_t>::max()) {
            context_.Fail("limit-exceeded", place.With(what), "{} holds 2^32 or more", Quote(path));
        }
        return data;
    }

    std::size_t AddPart(MeshEntry& entry, bool mayBeWide, const Place& place) {
        PartDescription& part = model_.Parts.emplace_back(std::move(entry.Part));
        part.Place = place;
        part.Stride = RequireVertexLayout(context_, static_cast<std::uint32_t>(entry.Stride), place).Stride;
        part.Vertices = ReadElements(entry.Vertices, part.Stride, "vertices", place);
        const auto vertexCount = static_cast<std::uint32_t>(part.Vertices.size() / part.Stride);
        const bool isWide = mayBeWide && vertexCount > 0xFFFF;
        part.Indices = {isWide ? IndexElementSize::ThirtyTwoBits : IndexElementSize::SixteenBits,
                        ReadElements(entry.Indices, isWide ? 4 : 2, "indices", place)};
        if (!entry.MorphTargets.empty()) {
            const Bytes file = sidecars_.Read(entry.MorphTargets, place.With("morphTargets"));
            MorphTargets& targets = morphs_[{file.data(), vertexCount}];
            if (!targets)
                targets = ReadWithin(entry.MorphTargets, [&] { return ReadMorphSidecar(context_, file, vertexCount); });
            part.Morph.Targets = targets;
        }
        return model_.Parts.size() - 1;
    }

    void AddCnjMesh(const MeshEntry& entry, bool hasHierarchy, const Place& place) {
        MeshDescription& mesh = model_.Meshes.emplace_back();
        mesh.Name = entry.Name.empty() ? "mesh" : entry.Name;
        if (hasHierarchy) {
            RequireBone(context_, model_, entry.ParentBone, place.With("parentBone"));
            mesh.Bone = entry.ParentBone;
        } else {
            mesh.Bone = static_cast<int>(model_.Bones.size());
            model_.Bones.push_back({mesh.Name});
        }
    }

    void AddVariant(const MeshEntry& entry, std::size_t part, const Place& place) {
        const auto owner = owners_.find(static_cast<std::size_t>(entry.VariantOf));
        if (owner == owners_.end()) {
            context_.Fail("invalid-variant", place.With("variantOf"), "{} is not an earlier, ordinary entry",
                          entry.VariantOf);
        }
        context_.Lookup(model_.VariantNames, entry.MaterialVariant, "variant", place.With("materialVariant"));
        if (!variantStates_.emplace(owner->second, entry.MaterialVariant).second) {
            context_.Fail("invalid-variant", place, "entry {} already has a state for variant {}", entry.VariantOf,
                          entry.MaterialVariant);
        }
        model_.Parts[owner->second].Variants.emplace_back(entry.MaterialVariant, part);
    }

    void ReadClips() {
        std::map<const std::byte*, std::size_t> firstUses;
        for (std::size_t index = 0; index < document_.Clips.size(); ++index) {
            const ClipEntry& entry = document_.Clips[index];
            const Place place = At("animations", index);
            if (entry.Name.empty() || entry.Clip.empty()) {
                context_.Warn("entry-skipped", place, R"(it lacks a "name" or a "clip"; it was left out)");
                continue;
            }
            const Bytes file = sidecars_.Read(entry.Clip, place);
            const auto [first, isNew] = firstUses.try_emplace(file.data(), model_.Clips.size());
            ClipAsset clip = isNew ? ReadWithin(entry.Clip, [&] { return ReadClip(context_, file, sidecars_, place); })
                                   : model_.Clips[first->second];
            context_.Spend(clip.Clip.Channels.size(), sizeof(ChannelData), place);
            if (!isNew) {
                // The keys are shared here, but each clip is packed for playing.
                for (const ChannelData& channel : clip.Clip.Channels) {
                    context_.Spend(channel.Values.size(), sizeof(float), place);
                }
            }
            clip.Clip.Name = entry.Name;
            model_.Clips.push_back(std::move(clip));
        }
    }

    LoadContext& context_;
    ModelDocument document_;
    ModelDescription& model_;
    Sidecars sidecars_;
    std::map<std::size_t, std::size_t> owners_;  // The part of each ordinary entry.
    std::set<std::pair<std::size_t, int>> variantStates_;
    std::map<std::pair<const std::byte*, std::uint32_t>, MorphTargets> morphs_;  // By file and number of vertices.
};

}  // namespace

ModelData ReadCnj(LoadContext& context, const Bytes& file) {
    DocumentReader reader(context, ParseCnjModel(context, file), PathOrigin::ContentRoot);
    reader.ReadCnjMeshes();
    return reader.Finish("cnj");
}

ModelData ReadSkinnedModel(LoadContext& context, const Bytes& file) {
    DocumentReader reader(context, ParseSkinnedModel(context, file), PathOrigin::Document);
    reader.ReadSkinnedParts();
    return reader.Finish("skinnedmodel");
}

}  // namespace maquette::formats::cnj
