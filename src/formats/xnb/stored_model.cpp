#include "formats/xnb/stored_model.hpp"

#include <cmath>
#include <utility>

#include "asset/array_scans.hpp"
#include "formats/xnb/object_reader.hpp"

namespace maquette::formats::xnb {
namespace {

class ModelParser {
public:
    explicit ModelParser(ObjectReader& reader)
        : reader_(reader), input_(reader.GetInput()), context_(reader.GetContext()) {}

    StoredModel Parse() {
        ReadBones();
        if (input_.IsLegacy()) {
            for (std::uint32_t left = input_.ReadCount(1); left > 0; --left) {
                const TagValue declaration = reader_.ReadObject();
                model_.Declarations.push_back(
                    reader_.Require<StoredDeclaration>(declaration, "a vertex declaration", {}));
            }
        }
        const std::uint32_t meshCount = input_.ReadCount(sizeof(BoundingSphere));
        context_.Spend(meshCount, sizeof(StoredMesh), {"meshes"});
        for (std::uint32_t mesh = 0; mesh < meshCount; ++mesh) model_.Meshes.push_back(ReadMesh(At("meshes", mesh)));
        model_.Root = ReadBoneReference();
        return std::move(model_);
    }

private:
    std::string ReadName() {
        const TagValue name = reader_.ReadObject();
        if (name.IsNull()) return {};
        if (name.GetKind() != TagKind::String) input_.Fail("xnb-invalid", "a name is {}", ToString(name.GetKind()));
        return name.GetString();
    }

    int ReadBoneReference() {
        const std::size_t count = model_.Bones.size();
        const std::uint32_t id = count < 255 ? input_.Read<std::uint8_t>() : input_.Read<std::uint32_t>();
        if (id > count) input_.Fail("index-out-of-range", "it names bone {}, but the model has {}", id - 1, count);
        return static_cast<int>(id) - 1;
    }

    Matrix ReadBoneTransform(const Place& place) {
        auto matrix = input_.Read<Matrix>();
        constexpr float rounding = 1e-4F;
        if (Vector4::Distance({matrix.M14, matrix.M24, matrix.M34, matrix.M44}, Vector4::UnitW) > rounding) {
            context_.Warn("transform-repaired", place, "the matrix projects; its last column was made 0, 0, 0, 1");
        }
        matrix.M14 = matrix.M24 = matrix.M34 = 0;
        matrix.M44 = 1;
        return matrix;
    }

    void ReadBones() {
        const std::uint32_t count = input_.ReadCount(sizeof(Matrix));
        context_.Spend(count, sizeof(BoneData), {"bones"});
        model_.Bones.resize(count);
        for (std::size_t index = 0; index < count; ++index) {
            model_.Bones[index].Name = ReadName();
            SetBoneTransform(model_.Bones[index], ReadBoneTransform(At("bones", index)));
        }
        for (BoneData& bone : model_.Bones) {
            bone.Parent = ReadBoneReference();
            // The children repeat what the parents say.
            for (std::uint32_t left = input_.ReadCount(1); left > 0; --left) ReadBoneReference();
        }
    }

    StoredMesh ReadMesh(const Place& place) {
        StoredMesh stored;
        MeshData& mesh = stored.Mesh;
        mesh.Name = ReadName();
        const int bone = ReadBoneReference();
        mesh.HasParentBone = bone >= 0;
        mesh.Bone = std::max(bone, 0);
        const auto sphere = input_.Read<BoundingSphere>();
        if (sphere.Radius >= 0 && scans::AreFinite(std::as_bytes(std::span(&sphere, 1)))) {
            mesh.Sphere = sphere;
        } else {
            context_.Warn("bounds-recomputed", place, "its bounding sphere is negative or not finite; one is computed");
        }
        if (input_.IsLegacy()) {
            stored.VertexBuffer = reader_.ReadObject();
            stored.IndexBuffer = reader_.ReadObject();
        }
        mesh.Tags = reader_.ReadObject();
        const std::uint32_t partCount = input_.ReadCount(4 * sizeof(std::uint32_t));
        context_.Spend(partCount, sizeof(StoredPart), place);
        for (std::uint32_t part = 0; part < partCount; ++part) stored.Parts.push_back(ReadPart());
        return stored;
    }

    StoredPart ReadPart() {
        StoredPart part;
        PartData& window = part.Window;
        window.FrontFace = Winding::Clockwise;
        if (input_.IsLegacy()) part.StreamOffset = input_.Read<std::uint32_t>();
        for (std::uint32_t* field :
             {&window.VertexOffset, &window.NumVertices, &window.StartIndex, &window.PrimitiveCount}) {
            *field = input_.Read<std::uint32_t>();
        }
        if (input_.IsLegacy()) {
            part.Declaration = input_.Read<std::uint32_t>();
            if (part.Declaration >= model_.Declarations.size()) {
                input_.Fail("index-out-of-range", "a part names vertex declaration {}, but the model has {}",
                            part.Declaration, model_.Declarations.size());
            }
        }
        window.Tags = reader_.ReadObject();
        if (!input_.IsLegacy()) {
            part.VertexBuffer = reader_.ReadSharedId();
            part.IndexBuffer = reader_.ReadSharedId();
        }
        part.Effect = reader_.ReadSharedId();
        return part;
    }

    ObjectReader& reader_;
    Document& input_;
    LoadContext& context_;
    StoredModel model_;
};

}  // namespace

TagValue ReadStoredModel(ObjectReader& reader) {
    // A model in this one's tags ends first, so the choice is made here at the start.
    const bool isFirst = reader.GetContents().ModelCount++ == 0;
    StoredModel model = ModelParser(reader).Parse();
    if (isFirst) reader.GetContents().Model = std::move(model);
    return reader.ReadObject();
}

void SetBoneTransform(BoneData& bone, const Matrix& transform) {
    bone.ExactTransform = transform;
    transform.Decompose(bone.Scale, bone.Rotation, bone.Translation);
}

}  // namespace maquette::formats::xnb
