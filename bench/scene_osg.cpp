#include "scene_osg.hpp"

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgUtil/SceneView>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

namespace maquette::bench {
namespace {

using Transforms = std::vector<osg::ref_ptr<osg::MatrixTransform>>;

constexpr std::size_t ObjectsPerCell = 32;

osg::Matrix ToOsg(const Matrix& matrix) { return osg::Matrix(std::bit_cast<std::array<float, 16>>(matrix).data()); }

osg::ref_ptr<osg::Geometry> MakeGeometry(std::size_t shape) {
    const std::vector<Vector3> corners = MakeShape(shape);
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    for (const Vector3& corner : corners) vertices->push_back({corner.X, corner.Y, corner.Z});
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size())));
    return geometry;
}

std::vector<osg::ref_ptr<osg::Geode>> MakeKinds() {
    std::array<osg::ref_ptr<osg::Geometry>, Field::ShapeCount> shapes;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) shapes[shape] = MakeGeometry(shape);
    std::vector<osg::ref_ptr<osg::Geode>> kinds;
    for (std::size_t material = 0; material < Field::MaterialCount; ++material) {
        const osg::ref_ptr<osg::StateSet> states = new osg::StateSet;
        states->setAttribute(new osg::Material);
        for (const osg::ref_ptr<osg::Geometry>& shape : shapes) {
            const osg::ref_ptr<osg::Geode>& geode = kinds.emplace_back(new osg::Geode);
            geode->addDrawable(shape);
            geode->setStateSet(states);
        }
    }
    return kinds;
}

/// Splits the objects at the middle of their box, until few are left.
void FillOctree(osg::Group& root, const Transforms& all) {
    std::vector<std::pair<osg::Group*, Transforms>> cells{{&root, all}};
    while (!cells.empty()) {
        const auto [cell, members] = std::move(cells.back());
        cells.pop_back();
        if (members.size() <= ObjectsPerCell) {
            for (const auto& member : members) cell->addChild(member);
            continue;
        }
        osg::BoundingBoxd box;
        for (const auto& member : members) box.expandBy(member->getMatrix().getTrans());
        std::array<Transforms, 8> octants;
        for (const auto& member : members) {
            const osg::Vec3d offset = member->getMatrix().getTrans() - box.center();
            octants[(offset.x() > 0 ? 1U : 0U) + (offset.y() > 0 ? 2U : 0U) + (offset.z() > 0 ? 4U : 0U)].push_back(
                member);
        }
        for (Transforms& octant : octants) {
            if (octant.empty()) continue;
            const osg::ref_ptr<osg::Group> child = new osg::Group;
            cell->addChild(child);
            cells.emplace_back(child.get(), std::move(octant));
        }
    }
}

}  // namespace

struct OsgField::State {
    std::span<const Matrix> Worlds;
    Transforms Objects;
    osg::ref_ptr<osgUtil::SceneView> View = new osgUtil::SceneView;
};

OsgField::OsgField(const Field& field, Layout layout) : state_(std::make_unique<State>()) {
    state_->Worlds = field.Worlds;
    const std::vector<osg::ref_ptr<osg::Geode>> kinds = MakeKinds();
    for (std::size_t index = 0; index < field.Worlds.size(); ++index) {
        state_->Objects.emplace_back(new osg::MatrixTransform(ToOsg(field.Worlds[index])))
            ->addChild(kinds[field.Kinds[index]]);
    }
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    if (layout == Layout::Octree) {
        FillOctree(*root, state_->Objects);
    } else {
        for (const auto& object : state_->Objects) root->addChild(object);
    }

    osgUtil::SceneView& view = *state_->View;
    view.setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT);
    view.setFrameStamp(new osg::FrameStamp);
    view.setSceneData(root);
    view.setViewport(0, 0, 1280, 720);
    view.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    view.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    view.setViewMatrix(ToOsg(field.View));
    // OpenGL's depth runs from -1 to 1.
    view.setProjectionMatrix(
        ToOsg(field.Projection * Matrix::CreateScale(1, 1, 2) * Matrix::CreateTranslation(0, 0, -1)));
}

// A geode searches its list of parents for each one that leaves, which is quickest if they go from the front.
OsgField::~OsgField() {
    for (const auto& object : state_->Objects) object->removeChildren(0, 1);
}

void OsgField::Move(const Vector3& drift) {
    for (std::size_t index = 0; index < state_->Objects.size(); ++index) {
        state_->Objects[index]->setMatrix(ToOsg(Shift(state_->Worlds[index], drift)));
    }
}

void OsgField::RunFrame() {
    state_->View->update();
    state_->View->cull();
}

FieldCounts OsgField::GetCounts() const {
    FieldCounts counts;
    for (const osgUtil::StateGraph* graph : state_->View->getRenderStage()->getStateGraphList()) {
        for (const osg::ref_ptr<osgUtil::RenderLeaf>& leaf : graph->_leaves) {
            ++counts.Objects;
            counts.Triangles += leaf->getDrawable()->asGeometry()->getPrimitiveSet(0)->getNumPrimitives();
        }
    }
    return counts;
}

Vector3 OsgField::GetPlace(std::size_t index) const {
    const osg::Vec3 center = state_->Objects[index]->getBound().center();
    return {center.x(), center.y(), center.z()};
}

}  // namespace maquette::bench
