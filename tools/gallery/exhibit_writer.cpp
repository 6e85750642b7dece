#include "exhibit_writer.hpp"

#include <fmt/format.h>

#include <set>

#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector2.hpp"
#include "modeling/glb_builder.hpp"
#include "props.hpp"

namespace maquette::modeling::gallery {
namespace {

/// Returns a primitive's JSON members, all but its material. The UVs run from 0 to `repeats`.
std::string AddGeometry(GlbBuilder& glb, const Prop& prop, float repeats = 1) {
    std::vector<Vector3> positions;
    std::vector<Vector3> normals;
    std::vector<Vector2> uvs;
    for (int row = 0; row <= prop.Rows; ++row) {
        for (int column = 0; column <= prop.Columns; ++column) {
            const Vector2 uv(Ratio(column, prop.Columns), Ratio(row, prop.Rows));
            positions.push_back(prop.Surface(uv.X, uv.Y));
            normals.push_back(GetNormal(prop.Surface, uv.X, uv.Y));
            uvs.push_back(uv * repeats);
        }
    }
    std::vector<std::uint16_t> indices;
    AddGridTriangles(positions, prop.Columns, prop.Rows, false, indices);
    std::string json = R"("attributes":{)" + glb.AddPositionsAndNormals(positions, normals);
    json += fmt::format(R"(,"TEXCOORD_0":{}}})", glb.AddAccessor(uvs, {"VEC2", Float, VertexBuffer}));
    return json + fmt::format(R"(,"indices":{})", glb.AddAccessor(indices, {"SCALAR", UnsignedShort, IndexBuffer}));
}

int AddMesh(GlbBuilder& glb, std::string_view geometry, std::string_view material) {
    const int index = glb.Add("materials", fmt::format("{{{}}}", material));
    return glb.Add("meshes", fmt::format(R"({{"primitives":[{{{},"material":{}}}]}})", geometry, index));
}

int PlaceMesh(GlbBuilder& glb, int mesh, float x) {
    return glb.Add("nodes", fmt::format(R"({{"mesh":{},"translation":[{},0,0]}})", mesh, x));
}

/// Adds a node with these members, whose -Z points at the target.
int Aim(GlbBuilder& glb, std::string_view members, const Vector3& position, const Vector3& target) {
    const Vector3 back = Vector3::Normalize(position - target);
    const Quaternion turn = Quaternion::CreateFromYawPitchRoll(std::atan2(back.X, back.Z), -std::asin(back.Y), 0);
    return glb.Add("nodes", fmt::format(R"({{{},"translation":{},"rotation":[{},{},{},{}]}})", members,
                                        ToJson(position), turn.X, turn.Y, turn.Z, turn.W));
}

int AddBackdrop(GlbBuilder& glb, Backdrop backdrop) {
    const std::string color = backdrop == Backdrop::Checks ? fmt::format(R"("baseColorTexture":{{"index":{}}})",
                                                                         glb.AddTexture(PaintChecks(), 0))
                                                           : R"("baseColorFactor":[0.5,0.5,0.5,1])";
    const std::string material = fmt::format(R"("pbrMetallicRoughness":{{{},"metallicFactor":0}})", color);
    return PlaceMesh(glb, AddMesh(glb, AddGeometry(glb, MakeBackdrop(), BackdropSize), material), 0);
}

/// The top-level members that declare the lights, and each extension that a material names.
std::string DeclareExtensions(const Exhibit& exhibit) {
    std::set<std::string> names;
    for (const std::string& json : exhibit.Materials) {
        for (auto at = json.find("KHR_"); at != std::string::npos; at = json.find("KHR_", at + 1)) {
            names.insert(json.substr(at, json.find('"', at) - at));
        }
    }
    std::string lights;
    for (const Lamp& lamp : exhibit.Lamps) lights += (lights.empty() ? "" : ",") + lamp.Json;
    if (!lights.empty()) {
        names.insert("KHR_lights_punctual");
        lights = fmt::format(R"(,"extensions":{{"KHR_lights_punctual":{{"lights":[{}]}}}})", lights);
    }
    return names.empty() ? "" : fmt::format(R"(,"extensionsUsed":["{}"]{})", fmt::join(names, R"(",")"), lights);
}

}  // namespace

std::vector<std::byte> WriteGlb(const Exhibit& exhibit) {
    GlbBuilder glb;
    // Trilinear, and repeating.
    glb.Add("samplers", R"({"magFilter":9729,"minFilter":9987})");
    glb.AddTexture(PaintArrow(), 0);
    const std::string finial = AddGeometry(glb, MakeFinial());
    const int plinth = AddMesh(
        glb, AddGeometry(glb, MakePlinth()),
        R"("pbrMetallicRoughness":{"baseColorFactor":[0.05,0.05,0.055,1],"metallicFactor":0,"roughnessFactor":0.5})");

    std::vector<int> nodes;
    float x = -Spacing;
    for (const std::string& material : exhibit.Materials) {
        nodes.push_back(PlaceMesh(glb, AddMesh(glb, finial, material), x));
        nodes.push_back(PlaceMesh(glb, plinth, x));
        x += Spacing;
    }
    if (exhibit.Backdrop != Backdrop::None) nodes.push_back(AddBackdrop(glb, exhibit.Backdrop));
    for (std::size_t i = 0; i < exhibit.Lamps.size(); ++i) {
        nodes.push_back(Aim(glb, fmt::format(R"("extensions":{{"KHR_lights_punctual":{{"light":{}}}}})", i),
                            exhibit.Lamps[i].Position, exhibit.Lamps[i].Target));
    }
    glb.Add("cameras", R"({"type":"perspective","perspective":{"yfov":0.218,"aspectRatio":2.2,"znear":5,"zfar":40}})");
    nodes.push_back(Aim(glb, R"("name":"Front","camera":0)", {0, 4.6F, 14.5F}, {0, 1.08F, 0}));
    glb.Add("scenes", fmt::format(R"({{"nodes":[{}]}})", fmt::join(nodes, ",")));
    return glb.Finish("maquette_gallery", DeclareExtensions(exhibit));
}

}  // namespace maquette::modeling::gallery
