#include "asset/array_scans.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <limits>

#include "asset/attributes.hpp"
#include "asset/special_numbers.hpp"

namespace maquette {
namespace {

using test::Infinity;
using test::NotANumber;
using Floats = std::vector<float>;

template <class T>
void ExpectMaximumFoundAnywhere() {
    for (const std::size_t count : {1U, 7U, 8U, 15U, 16U, 17U, 32U, 33U, 64U, 65U, 133U, 1091U}) {
        for (std::size_t at = 0; at < count; ++at) {
            std::vector<T> values(count, 1);
            values[at] = std::numeric_limits<T>::max();
            ASSERT_EQ(scans::FindMaximum(test::Misalign(values), sizeof(T)), values[at]) << at << " of " << count;
        }
    }
}

void ExpectOutlierFoundAnywhere(std::size_t floatsPerVertex, std::size_t count = 12) {
    for (std::size_t at = 0; at < count * 3; ++at) {
        Floats values((count - 1) * floatsPerVertex + 3, NotANumber);
        for (std::size_t vertex = 0; vertex < count; ++vertex) std::fill_n(&values[vertex * floatsPerVertex], 3, 1);
        for (const float outlier : {-5.0F, 5.0F, NotANumber, -Infinity}) {
            values[at / 3 * floatsPerVertex + at % 3] = outlier;
            const Bytes bytes = test::Misalign(values);
            const scans::Extent extent = scans::FindExtent(bytes.data(), floatsPerVertex * sizeof(float), count);
            const float found = outlier < 0 ? extent.Min[at % 3] : extent.Max[at % 3];
            ASSERT_TRUE(std::isfinite(outlier) ? found == outlier : std::isnan(found)) << at;
            ASSERT_EQ(extent.Min[(at + 1) % 3], 1);
            ASSERT_EQ(scans::AreFinite(bytes), floatsPerVertex == 3 && std::isfinite(outlier));
        }
    }
}

TEST(ArrayScans, FindAnOutlierAtAnyPositionOnEachInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        ExpectMaximumFoundAnywhere<std::uint8_t>();
        ExpectMaximumFoundAnywhere<std::uint16_t>();
        ExpectMaximumFoundAnywhere<std::uint32_t>();
        ExpectOutlierFoundAnywhere(3);
        ExpectOutlierFoundAnywhere(5);
        ExpectOutlierFoundAnywhere(3, 96);
        ExpectOutlierFoundAnywhere(3, 111);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace maquette
