#include <gtest/gtest.h>

#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

class LargeSheet : public RenderFixture {};

TEST_F(LargeSheet, ShrinksItsPicturesAndGoesOnToASecondPage) {
    EXPECT_EQ(RunShell("seq -f %g.glb 3600 | \"$0\" render --files-from - --sheet sheet.png 2>/dev/null").Status, 1);
    const auto getSide = [header = ReadWholeFile(Folder.GetPath() / "sheet.png")](std::size_t at) {
        return static_cast<unsigned char>(header.at(at)) * 256 + static_cast<unsigned char>(header.at(at + 1));
    };
    EXPECT_NEAR(getSide(18) * getSide(22), 47e6, 1e6);
    EXPECT_EQ(Read("sheet-2.png").Width, getSide(18));
    EXPECT_FALSE(Exists("sheet-3.png"));
}

}  // namespace
}  // namespace maquette::test
