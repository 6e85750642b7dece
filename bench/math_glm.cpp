#include "math_glm.hpp"

#define GLM_FORCE_INTRINSICS
#include <bit>
#include <glm/glm.hpp>
#include <glm/gtc/type_aligned.hpp>
#include <vector>

namespace maquette::bench {

// GLM stores columns and multiplies column vectors, so a matrix has the same bytes and a product the opposite order.
struct GlmBatch::State {
    std::vector<glm::aligned_mat4> First, Second, Products;
    std::vector<glm::aligned_vec4> Points, Moved;
};

GlmBatch::GlmBatch(std::span<const Matrix> first, std::span<const Matrix> second, std::span<const Vector3> points)
    : state_(std::make_unique<State>()) {
    for (const Matrix& matrix : first) state_->First.push_back(std::bit_cast<glm::aligned_mat4>(matrix));
    for (const Matrix& matrix : second) state_->Second.push_back(std::bit_cast<glm::aligned_mat4>(matrix));
    for (const Vector3& point : points) state_->Points.emplace_back(point.X, point.Y, point.Z, 1);
    state_->Products.resize(first.size());
    state_->Moved.resize(points.size());
}

GlmBatch::~GlmBatch() = default;

void GlmBatch::Multiply() {
    const glm::aligned_mat4 *first = state_->First.data(), *second = state_->Second.data();
    glm::aligned_mat4* products = state_->Products.data();
    for (std::size_t i = 0, count = state_->First.size(); i < count; ++i) products[i] = second[i] * first[i];
}

void GlmBatch::TransformPoints() {
    const glm::aligned_mat4 matrix = state_->First.front();
    const glm::aligned_vec4* points = state_->Points.data();
    glm::aligned_vec4* moved = state_->Moved.data();
    for (std::size_t i = 0, count = state_->Points.size(); i < count; ++i) moved[i] = matrix * points[i];
}

Matrix GlmBatch::GetProduct(std::size_t index) const { return std::bit_cast<Matrix>(state_->Products[index]); }

Vector3 GlmBatch::GetPoint(std::size_t index) const {
    const glm::aligned_vec4& point = state_->Moved[index];
    return {point[0], point[1], point[2]};
}

}  // namespace maquette::bench
