// Model::Draw and Model::DrawInstanced: which parts are drawn, where, and in what order.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/name_lookup.hpp"
#include "effects/parameter_loan.hpp"
#include "model/model_graph.hpp"
#include "model/part_painter.hpp"

namespace maquette::detail {
namespace {

const TechniqueState* FindTechnique(const EffectState& effect, std::string_view name) {
    const auto found = std::ranges::find(effect.Techniques, name, &TechniqueState::Name);
    return !name.empty() && found != effect.Techniques.end() ? &*found : nullptr;
}

void CheckTechnique(const ModelGraph& graph, std::string_view name) {
    if (name.empty()) return;
    for (const MeshNode* mesh : graph.Meshes) {
        for (const Effect& effect : mesh->Effects) {
            if (FindTechnique(Access::Get(effect), name) != nullptr) return;
        }
    }
    std::vector<std::string> names;
    for (const MeshNode* mesh : graph.Meshes) {
        for (const Effect& effect : mesh->Effects) {
            for (const TechniqueState& technique : Access::Get(effect).Techniques) {
                if (std::ranges::find(names, technique.Name) == names.end()) names.push_back(technique.Name);
            }
        }
    }
    FindByName(names, name, "technique");
}

void CheckMatrices(const ModelGraph& graph) {
    for (const MeshNode* mesh : graph.Meshes) {
        for (const Effect& effect : mesh->Effects) {
            if (IEffectMatrices::Accepts(effect)) continue;
            throw InvalidOperationException(fmt::format(
                "An effect of mesh \"{}\" has no World, View and Projection, so Model::Draw cannot place it: "
                "set its parameters yourself and call ModelMesh::Draw.",
                mesh->Name));
        }
    }
}

/// One call that draws a whole model.
class ModelDraw {
public:
    struct Request {
        std::span<const Matrix> Worlds;
        const Matrix& View;
        const Matrix& Projection;
        /// As in XNA: the effects keep the matrices, and a world that mirrors is left to the device's cull mode.
        bool IsPlain = false;
        std::string_view Technique;
        const RenderParameters* Parameters = nullptr;
    };

    ModelDraw(ModelGraph& graph, const Request& request)
        : graph_(graph),
          request_(request),
          drawsSingly_(!graph.Lights.empty() || !std::ranges::all_of(request.Worlds, IsAffine)) {}

    void Run() {
        graph_.AbsoluteTransforms.resize(graph_.Bones.size());
        graph_.ComputeAbsoluteTransforms(graph_.AbsoluteTransforms);
        // Every effect meets the parameters here, so one that does not fit throws before anything is drawn.
        graph_.OpaqueParts.clear();
        graph_.BlendedParts.clear();
        for (const MeshNode* mesh : graph_.Meshes) {
            if (!mesh->IsShown()) continue;
            for (const PartNode* part : mesh->Parts) {
                if (part->Effect) Enqueue(*part);
            }
        }
        for (const PartNode* part : graph_.OpaqueParts) Draw(*part, request_.Worlds);
        DrawBlended();
    }

private:
    const TechniqueState& GetTechnique(const EffectState& effect) const {
        const TechniqueState* named = FindTechnique(effect, request_.Technique);
        return named != nullptr ? *named : effect.Techniques[effect.CurrentTechnique];
    }

    /// Its bone's absolute transform.
    const Matrix& GetPlacement(const MeshNode& mesh) const {
        const BoneNode* bone = mesh.GetPlacingBone();
        return bone != nullptr ? graph_.AbsoluteTransforms[bone->Index] : Matrix::Identity;
    }

    void Enqueue(const PartNode& part) {
        EffectState& effect = Access::Get(part.Effect);
        const ParameterLoan loan(effect, request_.Parameters);
        if (!effect.BlendsIn(GetTechnique(effect))) return graph_.OpaqueParts.push_back(&part);
        const Vector3 center = Vector3::Transform(part.Mesh->GetSortingPoint(part), GetPlacement(*part.Mesh));
        for (const Matrix& world : request_.Worlds) {
            const float depth = Vector3::Transform(Vector3::Transform(center, world), request_.View).Z;
            graph_.BlendedParts.push_back({std::isnan(depth) ? 0 : depth, graph_.BlendedParts.size(), &part, &world});
        }
    }

    void DrawBlended() {
        std::vector<ModelGraph::QueuedPart>& queue = graph_.BlendedParts;
        std::ranges::sort(queue, {}, [](const auto& queued) { return std::tuple(queued.Depth, queued.Order); });
        for (std::size_t next = 0; next < queue.size();) {
            const PartNode* part = queue[next].Part;
            graph_.BlendedWorlds.clear();
            for (; next < queue.size() && queue[next].Part == part; ++next) {
                graph_.BlendedWorlds.push_back(*queue[next].World);
            }
            Draw(*part, graph_.BlendedWorlds);
        }
    }

    void Draw(const PartNode& part, std::span<const Matrix> worlds) {
        EffectState& effect = Access::Get(part.Effect);
        const Matrix& placement = GetPlacement(*part.Mesh);
        std::vector<Matrix>& placed = graph_.PlacedWorlds;
        placed.resize(worlds.size());
        std::ranges::transform(worlds, placed.begin(), [&placement](const Matrix& world) { return placement * world; });

        DirectDraw draw{.Worlds = placed, .Technique = &GetTechnique(effect)};
        if (request_.IsPlain) {
            // Meshes may share an effect, so its transforms are set just before each part.
            GetTransforms(effect) = {placed.front(), request_.View, request_.Projection};
            draw.BoneMirrors = AffineMatrix::FromMatrix(placement).Determinant() < 0;
        }
        if (!part.IsDrawn()) return;

        const ParameterLoan loan(effect, request_.Parameters);
        DrawContext context{.IsSorted = true,
                            .View = &request_.View,
                            .Projection = &request_.Projection,
                            .Parameters = request_.Parameters};
        if (!drawsSingly_ || !IsBuiltIn(effect, *draw.Technique)) return part.Mesh->Draw(part, draw, context);
        for (std::size_t index = 0; index < worlds.size(); ++index) {
            draw.Worlds = {&placed[index], 1};
            context.Lights = PlaceLights(worlds[index]);
            part.Mesh->Draw(part, draw, context);
        }
    }

    /// Null if the model carries none.
    const LightBlock* PlaceLights(const Matrix& world) {
        if (graph_.Lights.empty()) return nullptr;
        if (lights_ && litWorld_ == world) return &*lights_;
        litWorld_ = world;
        lights_.emplace();
        for (const LightData& carried : graph_.Lights) {
            const auto bone = static_cast<std::size_t>(carried.Bone);
            if (!graph_.Bones[bone]->Shown) continue;
            lights_->Add(carried.Light.Transform(graph_.AbsoluteTransforms[bone] * world));
        }
        return &*lights_;
    }

    ModelGraph& graph_;
    const Request& request_;
    // A built-in effect's instance records hold neither the lights that each instance carries nor a projection.
    const bool drawsSingly_;
    std::optional<LightBlock> lights_;
    Matrix litWorld_;
};

}  // namespace
}  // namespace maquette::detail

namespace maquette {

void Model::Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const {
    detail::CheckMatrices(GetState());
    detail::ModelDraw(GetState(), {{&world, 1}, view, projection, true}).Run();
}

void Model::DrawInstanced(std::string_view technique, std::span<const Matrix> worlds, const Matrix& view,
                          const Matrix& projection, const RenderParameters& parameters) const {
    detail::CheckTechnique(GetState(), technique);
    if (worlds.empty()) return;
    const RenderParameters* given = parameters.empty() ? nullptr : &parameters;
    detail::ModelDraw(GetState(), {worlds, view, projection, false, technique, given}).Run();
}

void Model::DrawInstanced(std::string_view technique, std::span<const Matrix> worlds, const Matrix& view,
                          const Matrix& projection) const {
    DrawInstanced(technique, worlds, view, projection, {});
}

}  // namespace maquette
