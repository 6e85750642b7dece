#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "effects/draw_context.hpp"
#include "scene/number_table.hpp"
#include "scene/object_store.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

/// The lights that reach into a frame's view, and which of them each mesh gets. While they fit one LightBlock every
/// mesh gets them all, so lights never split a draw. Beyond that a mesh gets those that are brightest at it.
class FrameLights {
public:
    struct Entry {
        maquette::Light Light;  ///< In the world.
        int Shadow = -1;

        bool WantsShadow() const { return Light.CastsShadows && Light.Kind != LightKind::Point; }
    };

    void Gather(std::span<const std::shared_ptr<Light>> added, ObjectStore& objects, const ViewVolume& volume);
    std::span<Entry> GetEntries() { return entries_; }
    /// Whether Choose gives 0 for every mesh.
    bool LightAllAlike() const { return entries_.size() <= LightBlock::MaxLights; }
    bool CastShadows() const;

    /// A number for the lights of a mesh with these bounds. Equal numbers mean equal lights.
    std::uint32_t Choose(const BoundingBox& bounds);
    /// Replaces the block's lights, and leaves its shadow maps.
    void Fill(std::uint32_t choice, LightBlock& block) const;

private:
    /// Indices into the entries, ascending, then None.
    using Choice = std::array<std::uint32_t, LightBlock::MaxLights>;
    static constexpr std::uint32_t None = UINT32_MAX;
    /// A model, and the index of its light.
    using Source = std::pair<const void*, std::size_t>;

    void AddCarried(const ObjectStore& objects, std::uint32_t slot, const ViewVolume& volume);
    /// Returns whether this is the first time in the frame.
    bool MeetDirectional(const Source& source);
    void Add(const Light& light, const ViewVolume& volume);

    std::vector<Entry> entries_;
    std::vector<Source> directionalsMet_;
    NumberTable directionalNumbers_;
    std::vector<Choice> choices_;
    NumberTable choiceNumbers_;
    std::vector<std::pair<float, std::uint32_t>> candidates_;
};

}  // namespace maquette::detail
