#include "animation/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace maquette::test {
namespace {

using Values = std::vector<double>;

Values Mix(const Values& a, double weightA, const Values& b, double weightB) {
    Values result;
    for (std::size_t i = 0; i < a.size(); ++i) result.push_back(a[i] * weightA + b[i] * weightB);
    return result;
}

double Dot(const Values& a, const Values& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Values Normalize(const Values& q) { return Mix(q, 1 / std::sqrt(Dot(q, q)), q, 0); }

Values Slerp(const Values& a, const Values& b, double t) {
    const double cosine = Dot(a, b);
    const double sign = cosine < 0 ? -1 : 1;
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    if (angle < 1e-6) return Mix(a, 1 - t, b, sign * t);
    return Mix(a, std::sin((1 - t) * angle) / std::sin(angle), b, sign * std::sin(t * angle) / std::sin(angle));
}

Values Sample(const ChannelData& channel, float seconds) {
    const bool isCubic = channel.Interpolation == Interpolation::CubicSpline;
    const std::size_t keys = channel.Times.size();
    const std::size_t size = channel.Values.size() / keys / (isCubic ? 3 : 1);
    const auto read = [&](std::size_t index) {
        return Values(channel.Values.begin() + index * size, channel.Values.begin() + (index + 1) * size);
    };
    const auto value = [&](std::size_t key) { return read(isCubic ? 3 * key + 1 : key); };

    std::size_t next = 0;
    while (next < keys && channel.Times[next] <= seconds) ++next;
    if (next == 0) return value(0);
    const std::size_t key = next - 1;
    if (next == keys || channel.Interpolation == Interpolation::Step) return value(key);

    const double length = double{channel.Times[next]} - channel.Times[key];
    const double t = (double{seconds} - channel.Times[key]) / length;
    if (isCubic) {
        const Values ends = Mix(value(key), 2 * t * t * t - 3 * t * t + 1, value(next), -2 * t * t * t + 3 * t * t);
        const Values tangents = Mix(read(3 * key + 2), t * t * t - 2 * t * t + t, read(3 * next), t * t * t - t * t);
        return Mix(ends, 1, tangents, length);
    }
    if (channel.Kind == ChannelKind::Rotation) return Slerp(Normalize(value(key)), Normalize(value(next)), t);
    return Mix(value(key), 1 - t, value(next), t);
}

Values ToValues(const Vector3& v) { return {v.X, v.Y, v.Z}; }
Values ToValues(const Quaternion& q) { return {q.X, q.Y, q.Z, q.W}; }
Values ToValues(const AffineMatrix& m) {
    return {m.X.X, m.X.Y, m.X.Z, m.X.W, m.Y.X, m.Y.Y, m.Y.Z, m.Y.W, m.Z.X, m.Z.Y, m.Z.Z, m.Z.W};
}

Vector3 ToVector(const Values& v) {
    return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

double Distance(const Values& a, const Values& b) {
    if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
    double greatest = 0;
    for (const double difference : Mix(a, 1, b, -1)) {
        if (std::isnan(difference)) return std::numeric_limits<double>::infinity();
        greatest = std::max(greatest, std::abs(difference));
    }
    return greatest;
}

}  // namespace

ReferencePose::ReferencePose(const ModelData& model) {
    for (const BoneData& bone : model.Bones) {
        Bones.push_back({ToValues(bone.Translation), Normalize(ToValues(bone.Rotation)), ToValues(bone.Scale)});
    }
    for (const MeshData& mesh : model.Meshes) {
        MorphWeights.emplace_back(mesh.MorphWeights.begin(), mesh.MorphWeights.end());
    }
}

void ReferencePose::Apply(const ClipData& clip, float seconds) {
    for (const ChannelData& channel : clip.Channels) {
        const Values value = Sample(channel, std::clamp(seconds, 0.0F, clip.Duration));
        const auto target = static_cast<std::size_t>(channel.Target);
        switch (channel.Kind) {
            case ChannelKind::Translation: Bones[target].Translation = value; break;
            case ChannelKind::Rotation: Bones[target].Rotation = Normalize(value); break;
            case ChannelKind::Scale: Bones[target].Scale = value; break;
            default: MorphWeights[target] = value; continue;
        }
        Bones[target].IsAnimated = true;
    }
}

void ReferencePose::Blend(const ReferencePose& other, double amount) {
    for (std::size_t i = 0; i < Bones.size(); ++i) {
        const Bone& from = Bones[i];
        const Bone& to = other.Bones[i];
        Bones[i] = {Mix(from.Translation, 1 - amount, to.Translation, amount),
                    Slerp(from.Rotation, to.Rotation, amount), Mix(from.Scale, 1 - amount, to.Scale, amount),
                    (from.IsAnimated && amount < 1) || (to.IsAnimated && amount > 0)};
    }
    for (std::size_t i = 0; i < MorphWeights.size(); ++i) {
        MorphWeights[i] = Mix(MorphWeights[i], 1 - amount, other.MorphWeights[i], amount);
    }
}

std::vector<Matrix> ReferencePose::Compose(const ModelData& model) const {
    std::vector<Matrix> absolute;
    for (std::size_t i = 0; i < Bones.size(); ++i) {
        const Bone& bone = Bones[i];
        const BoneData& data = model.Bones[i];
        const Vector3 axis = ToVector(bone.Rotation);
        Matrix local = Matrix::CreateScale(ToVector(bone.Scale)) *
                       Matrix::CreateFromQuaternion({axis.X, axis.Y, axis.Z, static_cast<float>(bone.Rotation[3])}) *
                       Matrix::CreateTranslation(ToVector(bone.Translation));
        if (data.ExactTransform && !bone.IsAnimated) local = *data.ExactTransform;
        absolute.push_back(data.Parent < 0 ? local : local * absolute[static_cast<std::size_t>(data.Parent)]);
    }
    return absolute;
}

double ReferencePose::GetDistance(const Pose& pose) const {
    Values weights;
    for (const Values& mesh : MorphWeights) weights.insert(weights.end(), mesh.begin(), mesh.end());
    double greatest = Distance(weights, {pose.GetMorphWeights().begin(), pose.GetMorphWeights().end()});
    int index = 0;
    for (const Bone& bone : Bones) {
        const Values rotation = ToValues(pose.GetRotation(index));
        greatest =
            std::max({greatest, Distance(bone.Translation, ToValues(pose.GetTranslation(index))),
                      Distance(bone.Scale, ToValues(pose.GetScale(index))),
                      Distance(bone.Rotation, Mix(rotation, Dot(rotation, bone.Rotation) < 0 ? -1 : 1, rotation, 0))});
        ++index;
    }
    return greatest;
}

double GetDistance(const AffineMatrix& actual, const Matrix& expected) {
    const Values values = ToValues(AffineMatrix::FromMatrix(expected));
    return Distance(ToValues(actual), values) / std::max(1.0, Distance(values, Values(values.size())));
}

}  // namespace maquette::test
