#include "math/operation_table.hpp"

namespace maquette::test {
namespace {

using Box = BoundingBox;
using Sphere = BoundingSphere;
using Frustum = BoundingFrustum;
using Points = std::vector<Vector3>;

// These name a member of `T` once, for its key and for both of its forms. The last arguments are TypeTable's types.
#define CONSTANT(name) type.Constant(#name, T::name)
#define STATIC(name, parameters, ...) type.template Static<__VA_ARGS__>(#name parameters, T::name, T::name)
#define METHOD(name, parameters, ...) type.template Method<__VA_ARGS__>(#name parameters, &T::name, &T::name)
#define VALUE_METHOD(name, parameters, ...) type.template Method<__VA_ARGS__>(#name parameters, &T::name)
#define GETTER(name) \
    type.Function(   \
        #name, +[](T self) { return self.Get##name(); })
#define HELPER(name, parameters) type.Function(#name parameters, MathHelper::name)

template <class T>
TypeTable<T> AddValue(OperationTable& table, const char* name) {
    TypeTable<T> type(table, name);
    type.Function(
        "Equals($)", +[](T a, T b) { return a.Equals(b); });
    type.Function(
        "op_Equality($,$)", +[](T a, T b) { return a == b; });
    type.Function(
        "op_Inequality($,$)", +[](T a, T b) { return a != b; });
    type.Function(
        "ToString()", +[](T self) { return self.ToString(); });
    table[std::string(name) + ".GetHashCode()"].Run = +[](const Arguments& arguments) {
        return Results{ToDatum(std::to_string(Read<T>(arguments.at(0)).GetHashCode()))};
    };
    return type;
}

template <class T>
TypeTable<T> AddArithmetic(OperationTable& table, const char* name) {
    auto type = AddValue<T>(table, name);
    STATIC(Negate, "($)", T, T);
    STATIC(Add, "($,$)", T, T, T);
    STATIC(Subtract, "($,$)", T, T, T);
    STATIC(Multiply, "($,$)", T, T, T);
    STATIC(Multiply, "($,float)", T, T, float);
    STATIC(Divide, "($,$)", T, T, T);
    STATIC(Divide, "($,float)", T, T, float);
    STATIC(Lerp, "($,$,float)", T, T, T, float);
    type.Function(
        "op_UnaryNegation($)", +[](T a) { return -a; });
    type.Function(
        "op_Addition($,$)", +[](T a, T b) { return a + b; });
    type.Function(
        "op_Subtraction($,$)", +[](T a, T b) { return a - b; });
    type.Function(
        "op_Multiply($,$)", +[](T a, T b) { return a * b; });
    type.Function(
        "op_Multiply($,float)", +[](T a, float b) { return a * b; });
    type.Function(
        "op_Multiply(float,$)", +[](float a, T b) { return a * b; });
    type.Function(
        "op_Division($,$)", +[](T a, T b) { return a / b; });
    type.Function(
        "op_Division($,float)", +[](T a, float b) { return a / b; });
    return type;
}

template <class T>
TypeTable<T> AddEuclidean(OperationTable& table, const char* name) {
    auto type = AddArithmetic<T>(table, name);
    STATIC(Dot, "($,$)", float, T, T);
    STATIC(Normalize, "($)", T, T);
    type.Mutator("Normalize()", &T::Normalize);
    VALUE_METHOD(Length, "()", float);
    VALUE_METHOD(LengthSquared, "()", float);
    return type;
}

template <class T, class By>
void AddSpanTransforms(TypeTable<T>& type, const char* whole, const char* part) {
    using Items = std::vector<T>;
    type.Function(
        whole, +[](const Items& source, By by, Items items) {
            T::Transform(source, by, items);
            return items;
        });
    type.Function(
        part, +[](const Items& source, std::size_t from, By by, Items items, std::size_t to, std::size_t length) {
            T::Transform(source, from, by, items, to, length);
            return items;
        });
}

template <class T>
TypeTable<T> AddVector(OperationTable& table, const char* name) {
    auto type = AddEuclidean<T>(table, name);
    CONSTANT(Zero), CONSTANT(One), CONSTANT(UnitX), CONSTANT(UnitY);
    type.template Constructor<float>("new(float)");
    STATIC(Distance, "($,$)", float, T, T);
    STATIC(DistanceSquared, "($,$)", float, T, T);
    STATIC(Min, "($,$)", T, T, T);
    STATIC(Max, "($,$)", T, T, T);
    STATIC(Clamp, "($,$,$)", T, T, T, T);
    STATIC(SmoothStep, "($,$,float)", T, T, T, float);
    STATIC(Barycentric, "($,$,$,float,float)", T, T, T, T, float, float);
    STATIC(Hermite, "($,$,$,$,float)", T, T, T, T, T, float);
    STATIC(CatmullRom, "($,$,$,$,float)", T, T, T, T, T, float);
    STATIC(Transform, "($,Matrix)", T, T, Matrix);
    STATIC(Transform, "($,Quaternion)", T, T, Quaternion);
    AddSpanTransforms<T, Matrix>(type, "Transform($[],Matrix,$[])", "Transform($[],int,Matrix,$[],int,int)");
    AddSpanTransforms<T, Quaternion>(type, "Transform($[],Quaternion,$[])",
                                     "Transform($[],int,Quaternion,$[],int,int)");
    return type;
}

template <class T>
TypeTable<T> AddDirection(OperationTable& table, const char* name) {
    using Items = std::vector<T>;
    auto type = AddVector<T>(table, name);
    STATIC(Reflect, "($,$)", T, T, T);
    STATIC(TransformNormal, "($,Matrix)", T, T, Matrix);
    type.Function(
        "TransformNormal($[],Matrix,$[])", +[](const Items& source, Matrix by, Items items) {
            T::TransformNormal(source, by, items);
            return items;
        });
    type.Function(
        "TransformNormal($[],int,Matrix,$[],int,int)",
        +[](const Items& source, std::size_t from, Matrix by, Items items, std::size_t to, std::size_t length) {
            T::TransformNormal(source, from, by, items, to, length);
            return items;
        });
    return type;
}

void AddVector3(OperationTable& table) {
    using T = Vector3;
    auto type = AddDirection<T>(table, "Vector3");
    CONSTANT(UnitZ), CONSTANT(Up), CONSTANT(Down), CONSTANT(Left), CONSTANT(Right), CONSTANT(Forward),
        CONSTANT(Backward);
    type.Constructor<float, float, float>("new(float,float,float)");
    type.Constructor<Vector2, float>("new(Vector2,float)");
    STATIC(Cross, "($,$)", T, T, T);
}

void AddVector4(OperationTable& table) {
    using T = Vector4;
    auto type = AddVector<T>(table, "Vector4");
    CONSTANT(UnitZ), CONSTANT(UnitW);
    type.Constructor<float, float, float, float>("new(float,float,float,float)");
    type.Constructor<Vector2, float, float>("new(Vector2,float,float)");
    type.Constructor<Vector3, float>("new(Vector3,float)");
    STATIC(Transform, "(Vector2,Matrix)", T, Vector2, Matrix);
    STATIC(Transform, "(Vector3,Matrix)", T, Vector3, Matrix);
    STATIC(Transform, "(Vector2,Quaternion)", T, Vector2, Quaternion);
    STATIC(Transform, "(Vector3,Quaternion)", T, Vector3, Quaternion);
}

void AddQuaternion(OperationTable& table) {
    using T = Quaternion;
    auto type = AddEuclidean<T>(table, "Quaternion");
    CONSTANT(Identity);
    type.Constructor<float, float, float, float>("new(float,float,float,float)");
    type.Constructor<Vector3, float>("new(Vector3,float)");
    type.Mutator("Conjugate()", &T::Conjugate);
    STATIC(Conjugate, "($)", T, T);
    STATIC(Inverse, "($)", T, T);
    STATIC(Concatenate, "($,$)", T, T, T);
    STATIC(Slerp, "($,$,float)", T, T, T, float);
    STATIC(CreateFromAxisAngle, "(Vector3,float)", T, Vector3, float);
    STATIC(CreateFromRotationMatrix, "(Matrix)", T, Matrix);
    STATIC(CreateFromYawPitchRoll, "(float,float,float)", T, float, float, float);
}

Datum Decompose(const Matrix& matrix) {
    Vector3 scale, translation;
    Quaternion rotation;
    Datum datum = ToDatum(matrix.Decompose(scale, rotation, translation));
    Write(datum, scale);
    Write(datum, rotation);
    Write(datum, translation);
    return datum;
}

void AddMatrix(OperationTable& table) {
    using T = Matrix;
    using F = float;
    using MaybeVector = std::optional<Vector3>;
    auto type = AddArithmetic<T>(table, "Matrix");
    CONSTANT(Identity);
    type.Constructor<F, F, F, F, F, F, F, F, F, F, F, F, F, F, F, F>(
        "new(float,float,float,float,float,float,float,float,float,float,float,float,float,float,float,float)");
    GETTER(Right), GETTER(Left), GETTER(Up), GETTER(Down), GETTER(Forward), GETTER(Backward), GETTER(Translation);
    type.Mutator<Vector3>("set_Right(Vector3)", &T::SetRight);
    type.Mutator<Vector3>("set_Left(Vector3)", &T::SetLeft);
    type.Mutator<Vector3>("set_Up(Vector3)", &T::SetUp);
    type.Mutator<Vector3>("set_Down(Vector3)", &T::SetDown);
    type.Mutator<Vector3>("set_Forward(Vector3)", &T::SetForward);
    type.Mutator<Vector3>("set_Backward(Vector3)", &T::SetBackward);
    type.Mutator<Vector3>("set_Translation(Vector3)", &T::SetTranslation);
    table["Matrix.Decompose(out Vector3,out Quaternion,out Vector3)"].Run = [](const Arguments& arguments) {
        return std::vector{Decompose(Read<T>(arguments.at(0)))};
    };
    VALUE_METHOD(Determinant, "()", F);
    STATIC(Invert, "($)", T, T);
    STATIC(Transpose, "($)", T, T);
    STATIC(Transform, "($,Quaternion)", T, T, Quaternion);
    STATIC(CreateScale, "(float)", T, F);
    STATIC(CreateScale, "(float,float,float)", T, F, F, F);
    STATIC(CreateScale, "(Vector3)", T, Vector3);
    STATIC(CreateTranslation, "(float,float,float)", T, F, F, F);
    STATIC(CreateTranslation, "(Vector3)", T, Vector3);
    STATIC(CreateRotationX, "(float)", T, F);
    STATIC(CreateRotationY, "(float)", T, F);
    STATIC(CreateRotationZ, "(float)", T, F);
    STATIC(CreateFromAxisAngle, "(Vector3,float)", T, Vector3, F);
    STATIC(CreateFromQuaternion, "(Quaternion)", T, Quaternion);
    STATIC(CreateFromYawPitchRoll, "(float,float,float)", T, F, F, F);
    STATIC(CreateWorld, "(Vector3,Vector3,Vector3)", T, Vector3, Vector3, Vector3);
    STATIC(CreateLookAt, "(Vector3,Vector3,Vector3)", T, Vector3, Vector3, Vector3);
    STATIC(CreateBillboard, "(Vector3,Vector3,Vector3,Vector3?)", T, Vector3, Vector3, Vector3, MaybeVector);
    STATIC(CreateConstrainedBillboard, "(Vector3,Vector3,Vector3,Vector3?,Vector3?)", T, Vector3, Vector3, Vector3,
           MaybeVector, MaybeVector);
    STATIC(CreateReflection, "(Plane)", T, Plane);
    STATIC(CreateShadow, "(Vector3,Plane)", T, Vector3, Plane);
    STATIC(CreateOrthographic, "(float,float,float,float)", T, F, F, F, F);
    STATIC(CreateOrthographicOffCenter, "(float,float,float,float,float,float)", T, F, F, F, F, F, F);
    STATIC(CreatePerspective, "(float,float,float,float)", T, F, F, F, F);
    STATIC(CreatePerspectiveOffCenter, "(float,float,float,float,float,float)", T, F, F, F, F, F, F);
    STATIC(CreatePerspectiveFieldOfView, "(float,float,float,float)", T, F, F, F, F);
}

void AddMathHelper(OperationTable& table) {
    namespace T = MathHelper;  // NOLINT(readability-identifier-naming): CONSTANT looks for this name.
    TypeTable<Vector2> type(table, "MathHelper");
    CONSTANT(E), CONSTANT(Log10E), CONSTANT(Log2E), CONSTANT(Pi), CONSTANT(PiOver2), CONSTANT(PiOver4), CONSTANT(TwoPi);
    HELPER(ToDegrees, "(float)"), HELPER(ToRadians, "(float)"), HELPER(WrapAngle, "(float)");
    HELPER(Min, "(float,float)"), HELPER(Max, "(float,float)"), HELPER(Distance, "(float,float)");
    HELPER(Clamp, "(float,float,float)");
    HELPER(Lerp, "(float,float,float)");
    HELPER(SmoothStep, "(float,float,float)");
    HELPER(Barycentric, "(float,float,float,float,float)");
    HELPER(CatmullRom, "(float,float,float,float,float)");
    HELPER(Hermite, "(float,float,float,float,float)");
}

/// What planes, rays and volumes all have.
template <class T, class Answer>
TypeTable<T> AddShape(OperationTable& table, const char* name) {
    auto type = AddValue<T>(table, name);
    METHOD(Intersects, "(BoundingBox)", Answer, Box);
    METHOD(Intersects, "(BoundingSphere)", Answer, Sphere);
    VALUE_METHOD(Intersects, "(BoundingFrustum)", Answer, Frustum);
    return type;
}

void AddPlane(OperationTable& table) {
    using T = Plane;
    auto type = AddShape<T, PlaneIntersectionType>(table, "Plane");
    type.Constructor<float, float, float, float>("new(float,float,float,float)");
    type.Constructor<Vector3, float>("new(Vector3,float)");
    type.Constructor<Vector4>("new(Vector4)");
    type.Constructor<Vector3, Vector3, Vector3>("new(Vector3,Vector3,Vector3)");
    METHOD(Dot, "(Vector4)", float, Vector4);
    METHOD(DotCoordinate, "(Vector3)", float, Vector3);
    METHOD(DotNormal, "(Vector3)", float, Vector3);
    type.Mutator("Normalize()", &T::Normalize);
    STATIC(Normalize, "($)", T, T);
    STATIC(Transform, "($,Matrix)", T, T, Matrix);
    STATIC(Transform, "($,Quaternion)", T, T, Quaternion);
}

void AddRay(OperationTable& table) {
    using T = Ray;
    auto type = AddShape<T, std::optional<float>>(table, "Ray");
    type.Constructor<Vector3, Vector3>("new(Vector3,Vector3)");
    METHOD(Intersects, "(Plane)", std::optional<float>, Plane);
}

template <class T>
TypeTable<T> AddVolume(OperationTable& table, const char* name) {
    auto type = AddShape<T, bool>(table, name);
    METHOD(Intersects, "(Plane)", PlaneIntersectionType, Plane);
    METHOD(Intersects, "(Ray)", std::optional<float>, Ray);
    METHOD(Contains, "(Vector3)", ContainmentType, Vector3);
    METHOD(Contains, "(BoundingBox)", ContainmentType, Box);
    METHOD(Contains, "(BoundingSphere)", ContainmentType, Sphere);
    VALUE_METHOD(Contains, "(BoundingFrustum)", ContainmentType, Frustum);
    if constexpr (!std::is_same_v<T, Sphere>) {
        CONSTANT(CornerCount);
        type.Function(
            "GetCorners()", +[](T self) { return self.GetCorners(); });
        type.Function(
            "GetCorners(Vector3[])", +[](T self, Points corners) {
                self.GetCorners(corners);
                return corners;
            });
    }
    if constexpr (!std::is_same_v<T, Frustum>) {
        STATIC(CreateMerged, "($,$)", T, T, T);
        type.Function(
            "CreateFromPoints(Vector3[])", +[](const Points& points) { return T::CreateFromPoints(points); });
    }
    return type;
}

void AddBox(OperationTable& table) {
    using T = Box;
    auto type = AddVolume<T>(table, "BoundingBox");
    type.Constructor<Vector3, Vector3>("new(Vector3,Vector3)");
    STATIC(CreateFromSphere, "(BoundingSphere)", T, Sphere);
}

void AddSphere(OperationTable& table) {
    using T = Sphere;
    auto type = AddVolume<T>(table, "BoundingSphere");
    type.Constructor<Vector3, float>("new(Vector3,float)");
    type.Function("CreateFromFrustum(BoundingFrustum)", T::CreateFromFrustum);
    STATIC(CreateFromBoundingBox, "(BoundingBox)", T, Box);
    METHOD(Transform, "(Matrix)", T, Matrix);
}

void AddFrustum(OperationTable& table) {
    using T = Frustum;
    auto type = AddVolume<T>(table, "BoundingFrustum");
    type.Constructor<Matrix>("new(Matrix)");
    type.Mutator<Matrix>("set_Matrix(Matrix)", &T::SetMatrix);
    GETTER(Matrix), GETTER(Near), GETTER(Far), GETTER(Left), GETTER(Right), GETTER(Top), GETTER(Bottom);
}

void AddPoint(OperationTable& table) {
    using T = Point;
    auto type = AddValue<T>(table, "Point");
    CONSTANT(Zero);
    type.Constructor<int, int>("new(int,int)");
}

void AddRectangle(OperationTable& table) {
    using T = Rectangle;
    auto type = AddValue<T>(table, "Rectangle");
    CONSTANT(Empty);
    type.Constructor<int, int, int, int>("new(int,int,int,int)");
    GETTER(Left), GETTER(Right), GETTER(Top), GETTER(Bottom), GETTER(Center), GETTER(Location), GETTER(IsEmpty);
    type.Mutator<Point>("set_Location(Point)", &T::SetLocation);
    type.Mutator<Point>("Offset(Point)", &T::Offset);
    type.Mutator<int, int>("Offset(int,int)", &T::Offset);
    type.Mutator<int, int>("Inflate(int,int)", &T::Inflate);
    VALUE_METHOD(Contains, "(int,int)", bool, int, int);
    METHOD(Contains, "(Point)", bool, Point);
    METHOD(Contains, "($)", bool, T);
    METHOD(Intersects, "($)", bool, T);
    STATIC(Intersect, "($,$)", T, T, T);
    STATIC(Union, "($,$)", T, T, T);
}

template <std::uint8_t Color::*Channel>
void AddChannel(TypeTable<Color>& type, const char* getter, const char* setter) {
    type.Function(
        getter, +[](Color self) { return self.*Channel; });
    type.Function(
        setter, +[](Color self, std::uint8_t value) {
            self.*Channel = value;
            return self;
        });
}

void AddColor(OperationTable& table) {
    using T = Color;
    auto type = AddValue<T>(table, "Color");
    type.Constructor<int, int, int>("new(int,int,int)");
    type.Constructor<int, int, int, int>("new(int,int,int,int)");
    type.Constructor<float, float, float>("new(float,float,float)");
    type.Constructor<float, float, float, float>("new(float,float,float,float)");
    type.Constructor<Vector3>("new(Vector3)");
    type.Constructor<Vector4>("new(Vector4)");
    AddChannel<&T::R>(type, "R", "set_R(byte)");
    AddChannel<&T::G>(type, "G", "set_G(byte)");
    AddChannel<&T::B>(type, "B", "set_B(byte)");
    AddChannel<&T::A>(type, "A", "set_A(byte)");
    GETTER(PackedValue);
    type.Mutator<std::uint32_t>("set_PackedValue(uint)", &T::SetPackedValue);
    type.Mutator<Vector4>("PackFromVector4(Vector4)", &T::PackFromVector4);
    VALUE_METHOD(ToVector3, "()", Vector3);
    VALUE_METHOD(ToVector4, "()", Vector4);
    type.Static<T, Vector4>("FromNonPremultiplied(Vector4)", T::FromNonPremultiplied);
    type.Static<T, int, int, int, int>("FromNonPremultiplied(int,int,int,int)", T::FromNonPremultiplied);
    type.Function("Lerp($,$,float)", T::Lerp);
    type.Function("Multiply($,float)", T::Multiply);
    type.Function(
        "op_Multiply($,float)", +[](T a, float b) { return a * b; });
}

void AddNamedColors(OperationTable& table) {
    using T = Color;
    TypeTable<T> type(table, "Color");
    CONSTANT(AliceBlue), CONSTANT(AntiqueWhite), CONSTANT(Aqua), CONSTANT(Aquamarine), CONSTANT(Azure), CONSTANT(Beige);
    CONSTANT(Bisque), CONSTANT(Black), CONSTANT(BlanchedAlmond), CONSTANT(Blue), CONSTANT(BlueViolet), CONSTANT(Brown);
    CONSTANT(BurlyWood), CONSTANT(CadetBlue), CONSTANT(Chartreuse), CONSTANT(Chocolate), CONSTANT(Coral);
    CONSTANT(CornflowerBlue), CONSTANT(Cornsilk), CONSTANT(Crimson), CONSTANT(Cyan), CONSTANT(DarkBlue);
    CONSTANT(DarkCyan), CONSTANT(DarkGoldenrod), CONSTANT(DarkGray), CONSTANT(DarkGreen), CONSTANT(DarkKhaki);
    CONSTANT(DarkMagenta), CONSTANT(DarkOliveGreen), CONSTANT(DarkOrange), CONSTANT(DarkOrchid), CONSTANT(DarkRed);
    CONSTANT(DarkSalmon), CONSTANT(DarkSeaGreen), CONSTANT(DarkSlateBlue), CONSTANT(DarkSlateGray);
    CONSTANT(DarkTurquoise), CONSTANT(DarkViolet), CONSTANT(DeepPink), CONSTANT(DeepSkyBlue), CONSTANT(DimGray);
    CONSTANT(DodgerBlue), CONSTANT(Firebrick), CONSTANT(FloralWhite), CONSTANT(ForestGreen), CONSTANT(Fuchsia);
    CONSTANT(Gainsboro), CONSTANT(GhostWhite), CONSTANT(Gold), CONSTANT(Goldenrod), CONSTANT(Gray), CONSTANT(Green);
    CONSTANT(GreenYellow), CONSTANT(Honeydew), CONSTANT(HotPink), CONSTANT(IndianRed), CONSTANT(Indigo);
    CONSTANT(Ivory), CONSTANT(Khaki), CONSTANT(Lavender), CONSTANT(LavenderBlush), CONSTANT(LawnGreen);
    CONSTANT(LemonChiffon), CONSTANT(LightBlue), CONSTANT(LightCoral), CONSTANT(LightCyan);
    CONSTANT(LightGoldenrodYellow), CONSTANT(LightGray), CONSTANT(LightGreen), CONSTANT(LightPink);
    CONSTANT(LightSalmon), CONSTANT(LightSeaGreen), CONSTANT(LightSkyBlue), CONSTANT(LightSlateGray);
    CONSTANT(LightSteelBlue), CONSTANT(LightYellow), CONSTANT(Lime), CONSTANT(LimeGreen), CONSTANT(Linen);
    CONSTANT(Magenta), CONSTANT(Maroon), CONSTANT(MediumAquamarine), CONSTANT(MediumBlue), CONSTANT(MediumOrchid);
    CONSTANT(MediumPurple), CONSTANT(MediumSeaGreen), CONSTANT(MediumSlateBlue), CONSTANT(MediumSpringGreen);
    CONSTANT(MediumTurquoise), CONSTANT(MediumVioletRed), CONSTANT(MidnightBlue), CONSTANT(MintCream);
    CONSTANT(MistyRose), CONSTANT(Moccasin), CONSTANT(NavajoWhite), CONSTANT(Navy), CONSTANT(OldLace), CONSTANT(Olive);
    CONSTANT(OliveDrab), CONSTANT(Orange), CONSTANT(OrangeRed), CONSTANT(Orchid), CONSTANT(PaleGoldenrod);
    CONSTANT(PaleGreen), CONSTANT(PaleTurquoise), CONSTANT(PaleVioletRed), CONSTANT(PapayaWhip), CONSTANT(PeachPuff);
    CONSTANT(Peru), CONSTANT(Pink), CONSTANT(Plum), CONSTANT(PowderBlue), CONSTANT(Purple), CONSTANT(Red);
    CONSTANT(RosyBrown), CONSTANT(RoyalBlue), CONSTANT(SaddleBrown), CONSTANT(Salmon), CONSTANT(SandyBrown);
    CONSTANT(SeaGreen), CONSTANT(SeaShell), CONSTANT(Sienna), CONSTANT(Silver), CONSTANT(SkyBlue), CONSTANT(SlateBlue);
    CONSTANT(SlateGray), CONSTANT(Snow), CONSTANT(SpringGreen), CONSTANT(SteelBlue), CONSTANT(Tan), CONSTANT(Teal);
    CONSTANT(Thistle), CONSTANT(Tomato), CONSTANT(Transparent), CONSTANT(Turquoise), CONSTANT(Violet), CONSTANT(Wheat);
    CONSTANT(White), CONSTANT(WhiteSmoke), CONSTANT(Yellow), CONSTANT(YellowGreen);
}

}  // namespace

OperationTable MakeOperationTable() {
    OperationTable table;
    AddDirection<Vector2>(table, "Vector2").Constructor<float, float>("new(float,float)");
    for (const auto add :
         {AddVector3, AddVector4, AddQuaternion, AddMatrix, AddMathHelper, AddPlane, AddRay, AddBox, AddSphere,
          AddFrustum, AddPoint, AddRectangle, AddColor, AddNamedColors, AddCurves, AddPackedVectors}) {
        add(table);
    }
    return table;
}

}  // namespace maquette::test
