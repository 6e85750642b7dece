#include <gtest/gtest.h>
#include <simdjson.h>

#include <cmath>
#include <set>
#include <sstream>

#include "math/operation_table.hpp"
#include "support/files.hpp"

namespace maquette::test {
namespace {

/// Types in the reference answers that the library does not have.
const std::set<std::string> AbsentTypes{"Curve",
                                        "CurveKey",
                                        "CurveKeyCollection",
                                        "Alpha8",
                                        "Bgr565",
                                        "Bgra4444",
                                        "Bgra5551",
                                        "Byte4",
                                        "HalfSingle",
                                        "HalfVector2",
                                        "HalfVector4",
                                        "NormalizedByte2",
                                        "NormalizedByte4",
                                        "NormalizedShort2",
                                        "NormalizedShort4",
                                        "Rg32",
                                        "Rgba1010102",
                                        "Rgba64",
                                        "Short2",
                                        "Short4"};

void Flatten(simdjson::dom::element element, Datum& datum) {
    if (element.is_array()) {
        for (const simdjson::dom::element item : simdjson::dom::array(element)) Flatten(item, datum);
    } else if (element.is_string()) {
        datum.Words.emplace_back(std::string_view(element));
    } else if (element.is_bool()) {
        datum.Numbers.push_back(static_cast<bool>(element) ? 1 : 0);
    } else if (!element.is_null()) {
        datum.Numbers.push_back(static_cast<double>(element));
    }
}

bool IsClose(const Datum& actual, const Datum& expected, double relativeTolerance) {
    double magnitude = 1;
    for (const double number : expected.Numbers) magnitude = std::max(magnitude, std::abs(number));
    const double tolerance = actual.HasFloats ? relativeTolerance * magnitude : 0;
    return actual.Words == expected.Words &&
           std::equal(actual.Numbers.begin(), actual.Numbers.end(), expected.Numbers.begin(), expected.Numbers.end(),
                      [tolerance](double a, double b) { return std::abs(a - b) <= tolerance; });
}

/// Applies the tolerances that come with the answers.
bool IsRight(const std::string& name, const Datum& actual, Datum expected) {
    const double tolerance = name.find(".ToVector") != std::string::npos ? 1e-6 : 3e-5;
    if (IsClose(actual, expected, tolerance)) return true;

    // A quaternion and its negative are one rotation.
    const bool decomposes = name.starts_with("Matrix.Decompose");
    if (!decomposes && !name.starts_with("Quaternion.CreateFromRotationMatrix")) return false;
    for (std::size_t i = 0; i < 4; ++i) expected.Numbers.at(decomposes ? 4 + i : i) *= -1;
    return IsClose(actual, expected, tolerance);
}

TEST(MathCorpus, EveryOperationGivesTheReferenceAnswer) {
    const auto corpus = FindCorpus();
    if (!corpus) GTEST_SKIP() << "There is no corpus.";
    const OperationTable table = MakeOperationTable();
    std::istringstream lines(ReadWholeFile(*corpus / "xna-math/xna-math.jsonl"));
    simdjson::dom::parser parser;

    int checked = 0;
    for (std::string line; std::getline(lines, line);) {
        const simdjson::dom::element answer = parser.parse(line);
        const std::string name(answer["op"].get_string().value());
        if (AbsentTypes.contains(name.substr(0, name.find('.')))) continue;
        if (!table.contains(name)) {
            ADD_FAILURE() << "Unknown operation " << name;
            continue;
        }
        std::vector<Datum> arguments;
        for (const auto argument : simdjson::dom::array(answer["args"])) Flatten(argument, arguments.emplace_back());
        Datum expected;
        Flatten(answer["result"], expected);

        for (const Datum& actual : table.at(name)(arguments)) {
            EXPECT_TRUE(IsRight(name, actual, expected))
                << line << "\ngave " << testing::PrintToString(actual.Numbers) << testing::PrintToString(actual.Words);
        }
        ++checked;
    }
    EXPECT_GT(checked, 0);
    RecordProperty("answers", checked);
}

}  // namespace
}  // namespace maquette::test
