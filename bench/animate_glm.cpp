#include "animate_glm.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace maquette::bench {
namespace {

glm::vec3 Interpolate(const glm::vec3& from, const glm::vec3& to, float amount) { return glm::mix(from, to, amount); }
glm::quat Interpolate(const glm::quat& from, const glm::quat& to, float amount) { return glm::slerp(from, to, amount); }

template <class T>
struct Channel {
    /// Channels that share their times in the model share them here, which keeps them in the cache.
    SharedArray<float> Times;
    std::vector<T> Values;

    T Sample(float seconds) const {
        const float* next = std::upper_bound(Times.begin() + 1, Times.end() - 1, seconds);
        const float amount = std::clamp((seconds - next[-1]) / (next[0] - next[-1]), 0.0F, 1.0F);
        const T* value = Values.data() + (next - Times.begin());
        return Interpolate(value[-1], value[0], amount);
    }
};

struct JointChannels {
    Channel<glm::vec3> Translation;
    Channel<glm::quat> Rotation;
    Channel<glm::vec3> Scale;

    void Add(const ChannelData& data) {
        if (data.Kind == ChannelKind::Rotation) {
            Rotation.Times = data.Times;
            for (const float* v = data.Values.begin(); v != data.Values.end(); v += 4) {
                Rotation.Values.emplace_back(v[3], v[0], v[1], v[2]);
            }
            return;
        }
        Channel<glm::vec3>& channel = data.Kind == ChannelKind::Translation ? Translation : Scale;
        channel.Times = data.Times;
        for (const float* v = data.Values.begin(); v != data.Values.end(); v += 3) {
            channel.Values.emplace_back(v[0], v[1], v[2]);
        }
    }
};

}  // namespace

struct GlmCrowd::State {
    std::vector<int> Parents;
    std::vector<std::vector<JointChannels>> Clips;
    std::vector<glm::mat4> Absolute;
};

GlmCrowd::GlmCrowd(const ModelData& model, std::size_t characterCount) : state_(std::make_unique<State>()) {
    for (const BoneData& bone : model.Bones) state_->Parents.push_back(bone.Parent);
    for (const ClipData& clip : model.Clips) {
        std::vector<JointChannels>& joints = state_->Clips.emplace_back(model.Bones.size());
        for (const ChannelData& channel : clip.Channels) joints[static_cast<std::size_t>(channel.Target)].Add(channel);
    }
    state_->Absolute.resize(characterCount * model.Bones.size());
}

GlmCrowd::~GlmCrowd() = default;

void GlmCrowd::Animate(std::size_t character, std::size_t clip, float seconds) {
    const std::vector<JointChannels>& joints = state_->Clips[clip];
    glm::mat4* absolute = state_->Absolute.data() + character * joints.size();
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        // Scaling the columns and setting the last is much faster than multiplying three matrices.
        const glm::vec3 scale = joints[joint].Scale.Sample(seconds);
        glm::mat4 local = glm::mat4_cast(joints[joint].Rotation.Sample(seconds));
        local[0] *= scale.x;
        local[1] *= scale.y;
        local[2] *= scale.z;
        local[3] = glm::vec4(joints[joint].Translation.Sample(seconds), 1);
        const int parent = state_->Parents[joint];
        absolute[joint] = parent < 0 ? local : absolute[parent] * local;
    }
}

Matrix GlmCrowd::GetAbsolute(std::size_t character, std::size_t joint) const {
    const glm::mat4& m = state_->Absolute[character * state_->Parents.size() + joint];
    return {m[0].x, m[0].y, m[0].z, m[0].w, m[1].x, m[1].y, m[1].z, m[1].w,
            m[2].x, m[2].y, m[2].z, m[2].w, m[3].x, m[3].y, m[3].z, m[3].w};
}

}  // namespace maquette::bench
