#include <gtest/gtest.h>
#include <simdjson.h>

#include <cmath>
#include <sstream>

#include "math/operation_table.hpp"
#include "support/files.hpp"

namespace maquette::test {
namespace {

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
        if (!table.contains(name)) {
            ADD_FAILURE() << "Unknown operation " << name;
            continue;
        }
        std::vector<Datum> arguments;
        for (const auto argument : simdjson::dom::array(answer["args"])) Flatten(argument, arguments.emplace_back());
        Datum expected;
        Flatten(answer["result"], expected);

        for (const Datum& actual : table.at(name).Run(arguments)) {
            EXPECT_TRUE(IsRight(name, actual, expected))
                << line << "\ngave " << testing::PrintToString(actual.Numbers) << testing::PrintToString(actual.Words);
        }
        ++checked;
    }
    EXPECT_GT(checked, 0);
    RecordProperty("answers", checked);
}

struct Member {
    std::string Name;
    bool IsOutputForm = false;
};

/// Names a line such as "Plane.Dot(ref Vector4 value, out float result) -> void" as the answers do:
/// "Plane.Dot(Vector4)".
Member ParseMember(const std::string& line) {
    const std::string declaration = line.substr(0, line.find(" -> "));
    const std::size_t open = declaration.find('(');
    if (open == std::string::npos) return {declaration};

    Member member{declaration.substr(0, open + 1)};
    std::istringstream parameters(declaration.substr(open + 1, declaration.size() - open - 2));
    for (std::string parameter; std::getline(parameters >> std::ws, parameter, ',');) {
        if (parameter.starts_with("out ") && !member.Name.starts_with("Matrix.Decompose")) {
            member.IsOutputForm = true;
            continue;
        }
        if (parameter.starts_with("ref ")) parameter.erase(0, 4);
        if (member.Name.back() != '(') member.Name += ',';
        member.Name += parameter.substr(0, parameter.rfind(' '));
    }
    member.Name += ')';
    return member;
}

TEST(MathCorpus, EveryMemberOfXnaExistsWithItsOutputForm) {
    const auto corpus = FindCorpus();
    if (!corpus) GTEST_SKIP() << "There is no corpus.";
    const OperationTable table = MakeOperationTable();
    std::istringstream lines(ReadWholeFile(*corpus / "xna-math/api.txt"));

    int checked = 0;
    for (std::string line; std::getline(lines, line);) {
        const Member member = ParseMember(line);
        if (member.Name.ends_with(".Equals(object)")) continue;  // C++ has no root type.
        const auto found = table.find(member.Name);
        EXPECT_TRUE(found != table.end() && (found->second.HasOutputForm || !member.IsOutputForm)) << line;
        ++checked;
    }
    EXPECT_GT(checked, 0);
    RecordProperty("members", checked);
}

}  // namespace
}  // namespace maquette::test
