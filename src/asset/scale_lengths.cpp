#include "asset/scale_lengths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "asset/channel_properties.hpp"

namespace maquette {
namespace {

template <class Integer>
bool AreAllIntegers(const std::vector<float>& numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](float number) {
        return number >= std::numeric_limits<Integer>::min() && number <= std::numeric_limits<Integer>::max() &&
               number == std::floor(number);
    });
}

template <class Integer>
Bytes PackAs(const std::vector<float>& numbers) {
    std::vector<Integer> integers(numbers.size());
    std::transform(numbers.begin(), numbers.end(), integers.begin(),
                   [](float number) { return static_cast<Integer>(number); });
    return ToBytes(std::move(integers));
}

/// Quantised positions stay integers where sixteen bits hold them exactly.
void StorePositions(VertexAttribute& attribute, std::vector<float> numbers) {
    const bool isQuantised = GetComponentType(attribute.Format) != ComponentType::Single;
    ComponentType type = ComponentType::Single;
    if (isQuantised && AreAllIntegers<std::int16_t>(numbers)) {
        type = ComponentType::Short;
        attribute.Data = PackAs<std::int16_t>(numbers);
    } else if (isQuantised && AreAllIntegers<std::uint16_t>(numbers)) {
        type = ComponentType::UShort;
        attribute.Data = PackAs<std::uint16_t>(numbers);
    } else {
        attribute.Data = ToBytes(std::move(numbers));
    }
    attribute.Format = MakeVertexElementFormat(type, GetComponentCount(attribute.Format));
    attribute.Stride = static_cast<std::uint32_t>(GetSize(attribute.Format));
}

class LengthScaler {
public:
    LengthScaler(float factor, const std::function<void(std::uint64_t)>& spend) : factor_(factor), spend_(spend) {}

    void Scale(ModelData& model) {
        ScaleEach(model.Bones);
        ScaleEach(model.Meshes);
        ScaleEach(model.VertexSets);
        ScaleEach(model.Cameras);
        for (PartData& part : model.Parts) {
            for (LevelData& level : part.Levels) Scale(level.Error);
        }
        for (SkinData& skin : model.Skins) Scale(skin.InverseBindMatrices);
        for (MaterialData& material : model.Materials) {
            Scale(material.Pbr.Thickness);
            ScaleReach(material.Pbr.AttenuationDistance);
        }
        for (LightData& light : model.Lights) {
            Scale(light.Light.Position);
            ScaleReach(light.Light.Range);
        }
        for (ClipData& clip : model.Clips) {
            for (ChannelData& channel : clip.Channels) {
                if (IsLength(channel.Kind)) Scale(channel.Values);
            }
        }
    }

private:
    template <class T>
    using ScaledArrays = std::map<std::pair<const T*, std::size_t>, SharedArray<T>>;

    template <class Items>
    void ScaleEach(Items& items) {
        for (auto& item : items) Scale(item);
    }

    void Scale(float& length) const { length *= factor_; }
    void Scale(Vector3& vector) const { vector *= factor_; }
    void Scale(InstanceData& instance) const { Scale(instance.Translation); }

    /// Infinity means no limit here, so validation would not notice an overflow.
    void ScaleReach(float& reach) const {
        if (std::isinf(reach)) return;
        Scale(reach);
        if (std::isinf(reach)) {
            throw ArgumentOutOfRangeException(
                fmt::format("A scale of {} makes a range or an attenuation distance infinite.", factor_));
        }
    }

    /// The same transform between two spaces that are both scaled.
    void Scale(Matrix& matrix) const {
        for (float* length : {&matrix.M41, &matrix.M42, &matrix.M43}) Scale(*length);
        for (float* perLength : {&matrix.M14, &matrix.M24, &matrix.M34}) *perLength /= factor_;
    }

    void Scale(BoneData& bone) const {
        Scale(bone.Translation);
        if (bone.ExactTransform) Scale(*bone.ExactTransform);
    }

    void Scale(CameraData& camera) const {
        for (float* length : {&camera.Width, &camera.Height, &camera.NearPlane}) Scale(*length);
        if (camera.FarPlane) Scale(*camera.FarPlane);
    }

    void Scale(MeshData& mesh) {
        Scale(mesh.Instances);
        if (!mesh.Sphere) return;
        Scale(mesh.Sphere->Center);
        Scale(mesh.Sphere->Radius);
    }

    void Scale(VertexData& vertices) {
        Scale(vertices.Bounds.Min);
        Scale(vertices.Bounds.Max);
        for (MorphTargetData& target : vertices.MorphTargets) Scale(target.Positions);
        for (VertexAttribute& attribute : vertices.Attributes) {
            if (attribute.Usage == VertexElementUsage::Position) ScalePositions(attribute, vertices.Count);
        }
    }

    template <class T>
    void Scale(SharedArray<T>& array) {
        if (array.empty()) return;
        SharedArray<T>& scaled = std::get<ScaledArrays<T>>(arrays_)[{array.data(), array.size()}];
        if (scaled.empty()) {
            spend_(array.size() * sizeof(T));
            std::vector<T> copy(array.begin(), array.end());
            ScaleEach(copy);
            scaled = std::move(copy);
        }
        array = scaled;
    }

    void ScalePositions(VertexAttribute& attribute, std::uint32_t count) {
        const auto [entry, isNew] =
            positions_.try_emplace({attribute.Data.data(), attribute.Stride, attribute.Format, count}, attribute);
        if (isNew) {
            const auto components = static_cast<std::size_t>(GetComponentCount(attribute.Format));
            spend_(count * components * sizeof(float));
            std::vector<float> numbers(count * components);
            for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
                const Vector4 position = attribute.Get(vertex);
                const std::array scaled{position.X * factor_, position.Y * factor_, position.Z * factor_, position.W};
                std::copy_n(scaled.begin(), components, &numbers[vertex * components]);
            }
            StorePositions(entry->second, std::move(numbers));
        }
        const VertexAttribute& scaled = entry->second;
        attribute = {attribute.Usage, attribute.UsageIndex, scaled.Format, scaled.Stride, scaled.Data};
    }

    float factor_;
    const std::function<void(std::uint64_t)>& spend_;
    // By the address of the original, which the caller keeps alive.
    std::tuple<ScaledArrays<float>, ScaledArrays<Vector3>, ScaledArrays<Matrix>, ScaledArrays<InstanceData>> arrays_;
    std::map<std::tuple<const std::byte*, std::uint32_t, VertexElementFormat, std::uint32_t>, VertexAttribute>
        positions_;
};

}  // namespace

void ScaleModelLengths(ModelData& model, float factor, const std::function<void(std::uint64_t)>& spend) {
    if (!std::isfinite(factor) || factor <= 0) {
        throw ArgumentOutOfRangeException(fmt::format("A scale must be finite and above 0, not {}.", factor));
    }
    if (factor == 1) return;
    ModelData scaled = model;
    LengthScaler(factor, spend).Scale(scaled);
    try {
        scaled.Validate();
    } catch (const ContentLoadException& failure) {
        throw ArgumentOutOfRangeException(
            fmt::format("A scale of {} takes a length of {} out of a float's range.", factor, failure.GetPlace()));
    }
    model = std::move(scaled);
}

void ModelData::ScaleLengths(float factor) {
    ScaleModelLengths(*this, factor, [](std::uint64_t) {});
}

}  // namespace maquette
