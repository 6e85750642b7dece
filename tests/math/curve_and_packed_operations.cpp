#include <fmt/core.h>

#include <stdexcept>

#include "math/operation_table.hpp"

namespace maquette::test {
namespace {

using Keys = CurveKeyCollection;

const std::vector<std::string>& GetNames(CurveContinuity) {
    static const std::vector<std::string> names{"Smooth", "Step"};
    return names;
}
const std::vector<std::string>& GetNames(CurveLoopType) {
    static const std::vector<std::string> names{"Constant", "Cycle", "CycleOffset", "Oscillate", "Linear"};
    return names;
}
const std::vector<std::string>& GetNames(CurveTangent) {
    static const std::vector<std::string> names{"Flat", "Linear", "Smooth"};
    return names;
}

template <class Enum>
Enum ReadEnum(const Datum& datum, std::size_t word) {
    const auto& names = GetNames(Enum());
    const auto found = std::find(names.begin(), names.end(), datum.Words.at(word));
    if (found == names.end()) throw std::runtime_error("Unknown name " + datum.Words.at(word));
    return static_cast<Enum>(found - names.begin());
}

/// The keys' continuities are a datum's last words.
CurveKey ReadKey(const Datum& datum, std::size_t index) {
    const auto fields = Read<Vector4>(datum, index);
    const std::size_t word = datum.Words.size() - datum.Numbers.size() / 4 + index;
    return {fields.X, fields.Y, fields.Z, fields.W, ReadEnum<CurveContinuity>(datum, word)};
}

/// Read, for the types of this file too.
template <class T>
T Get(const Datum& datum) {
    T value{};
    if constexpr (std::is_enum_v<T>) {
        value = ReadEnum<T>(datum, 0);
    } else if constexpr (IPackedVector<T>) {
        value.SetPackedValue(
            static_cast<decltype(value.GetPackedValue())>(std::stoull(datum.Words.at(0), nullptr, 16)));
    } else if constexpr (IsOneOf<T, CurveKey>) {
        value = ReadKey(datum, 0);
    } else if constexpr (IsOneOf<T, Keys>) {
        for (std::size_t i = 0; i < datum.Numbers.size() / 4; ++i) value.Add(ReadKey(datum, i));
    } else if constexpr (IsOneOf<T, Curve>) {
        value.SetPreLoop(ReadEnum<CurveLoopType>(datum, 0));
        value.SetPostLoop(ReadEnum<CurveLoopType>(datum, 1));
        value.GetKeys() = Get<Keys>(datum);
    } else {
        value = Read<T>(datum);
    }
    return value;
}

/// Write, for the types of this file too.
template <class T>
void Put(Datum& datum, const T& value) {
    if constexpr (std::is_enum_v<T>) {
        Write(datum, GetNames(value).at(static_cast<std::size_t>(value)));
    } else if constexpr (IPackedVector<T>) {
        Write(datum, "0x" + fmt::format("{:0{}X}", std::uint64_t{value.GetPackedValue()}, 2 * sizeof(T)));
    } else if constexpr (IsOneOf<T, CurveKey>) {
        Write(datum, Vector4(value.Position, value.Value, value.TangentIn, value.TangentOut));
        Put(datum, value.Continuity);
    } else if constexpr (IsOneOf<T, Keys, std::vector<CurveKey>>) {
        for (const CurveKey& key : value) Put(datum, key);
    } else if constexpr (IsOneOf<T, Curve>) {
        Put(datum, value.GetPreLoop());
        Put(datum, value.GetPostLoop());
        Put(datum, value.GetKeys());
    } else {
        Write(datum, value);
    }
}

template <class T>
Results ToResults(const T& value) {
    Results results(1);
    Put(results.front(), value);
    return results;
}

// These add an operation of the type `T`, whose name is `type`. They make plain functions, which compile much faster
// than the closures of TypeTable. A `$` in the signature stands for the type's name.
#define ARG(index, Type) Get<Type>(arguments.at(index))
#define OPERATION(signature, ...) \
    Add(table, type, signature, []([[maybe_unused]] const Arguments& arguments) -> Results { __VA_ARGS__; })
#define VALUE(signature, ...) OPERATION(signature, return ToResults(__VA_ARGS__))
#define MEMBER(signature, ...) VALUE(signature, ARG(0, T).__VA_ARGS__)
#define MUTATOR(signature, ...) OPERATION(signature, T self = ARG(0, T); self.__VA_ARGS__; return ToResults(self))

void Add(OperationTable& table, const std::string& type, const std::string& signature,
         Results (*run)(const Arguments&)) {
    std::string key = type + ".";
    for (const char letter : signature) key += letter == '$' ? type : std::string(1, letter);
    table[key].Run = run;
}

template <class T>
void AddEquality(OperationTable& table, const std::string& type) {
    MEMBER("Equals($)", Equals(ARG(1, T)));
    VALUE("op_Equality($,$)", ARG(0, T) == ARG(1, T));
    VALUE("op_Inequality($,$)", ARG(0, T) != ARG(1, T));
    VALUE("GetHashCode()", std::to_string(ARG(0, T).GetHashCode()));
}

template <class T>
void AddPacked(OperationTable& table, const std::string& type) {
    using Word = decltype(T().GetPackedValue());
    const std::string word = std::array{"byte", "ushort", "uint", "ulong"}.at(std::countr_zero(sizeof(Word)));
    AddEquality<T>(table, type);
    MEMBER("ToString()", ToString());
    MEMBER("ToVector4()", ToVector4());
    VALUE("PackedValue", std::to_string(ARG(0, T).GetPackedValue()));
    MUTATOR("set_PackedValue(" + word + ")", SetPackedValue(ARG(1, Word)));
    MUTATOR("PackFromVector4(Vector4)", PackFromVector4(ARG(1, Vector4)));
    if constexpr (std::is_constructible_v<T, Vector4>) {
        VALUE("new(Vector4)", T(ARG(0, Vector4)));
        VALUE("new(float,float,float,float)", T(ARG(0, float), ARG(1, float), ARG(2, float), ARG(3, float)));
    } else if constexpr (std::is_constructible_v<T, Vector3>) {
        VALUE("new(Vector3)", T(ARG(0, Vector3)));
        VALUE("new(float,float,float)", T(ARG(0, float), ARG(1, float), ARG(2, float)));
        MEMBER("ToVector3()", ToVector3());
    } else if constexpr (std::is_constructible_v<T, Vector2>) {
        VALUE("new(Vector2)", T(ARG(0, Vector2)));
        VALUE("new(float,float)", T(ARG(0, float), ARG(1, float)));
        MEMBER("ToVector2()", ToVector2());
    } else {
        VALUE("new(float)", T(ARG(0, float)));
    }
    if constexpr (IsOneOf<T, Alpha8>) MEMBER("ToAlpha()", ToAlpha());
    if constexpr (IsOneOf<T, HalfSingle>) MEMBER("ToSingle()", ToSingle());
}

void AddKey(OperationTable& table) {
    using T = CurveKey;
    const std::string type = "CurveKey";
    AddEquality<T>(table, type);
    VALUE("new(float,float)", T(ARG(0, float), ARG(1, float)));
    VALUE("new(float,float,float,float)", T(ARG(0, float), ARG(1, float), ARG(2, float), ARG(3, float)));
    VALUE("new(float,float,float,float,CurveContinuity)",
          T(ARG(0, float), ARG(1, float), ARG(2, float), ARG(3, float), ARG(4, CurveContinuity)));
    MEMBER("Clone()", Clone());
    MEMBER("CompareTo($)", CompareTo(ARG(1, T)));
    MEMBER("Position", Position);
    MEMBER("Value", Value);
    MEMBER("TangentIn", TangentIn);
    MEMBER("TangentOut", TangentOut);
    MEMBER("Continuity", Continuity);
    MUTATOR("set_Value(float)", Value = ARG(1, float));
    MUTATOR("set_TangentIn(float)", TangentIn = ARG(1, float));
    MUTATOR("set_TangentOut(float)", TangentOut = ARG(1, float));
    MUTATOR("set_Continuity(CurveContinuity)", Continuity = ARG(1, CurveContinuity));
}

std::vector<CurveKey> Enumerate(const Keys& keys) {
    std::vector<CurveKey> seen;
    for (auto enumerator = keys.GetEnumerator(); enumerator.MoveNext();) seen.push_back(enumerator.GetCurrent());
    return seen;
}

std::vector<CurveKey> CopyOver(const Keys& keys, const Keys& others, std::size_t index) {
    std::vector<CurveKey> destination = Enumerate(others);
    keys.CopyTo(destination, index);
    return destination;
}

void AddKeys(OperationTable& table) {
    using T = Keys;
    const std::string type = "CurveKeyCollection";
    VALUE("new()", T());
    MEMBER("Clone()", Clone());
    MEMBER("Count", GetCount());
    MEMBER("IsReadOnly", GetIsReadOnly());
    MEMBER("get_Item(int)", operator[](ARG(1, int)));
    MEMBER("IndexOf(CurveKey)", IndexOf(ARG(1, CurveKey)));
    MEMBER("Contains(CurveKey)", Contains(ARG(1, CurveKey)));
    MEMBER("Remove(CurveKey)", Remove(ARG(1, CurveKey)));
    MUTATOR("set_Item(int,CurveKey)", Set(ARG(1, int), ARG(2, CurveKey)));
    MUTATOR("Add(CurveKey)", Add(ARG(1, CurveKey)));
    MUTATOR("RemoveAt(int)", RemoveAt(ARG(1, int)));
    MUTATOR("Clear()", Clear());
    VALUE("GetEnumerator()", Enumerate(ARG(0, T)));
    VALUE("CopyTo(CurveKey[],int)", CopyOver(ARG(0, T), ARG(1, T), ARG(2, std::size_t)));
}

void AddCurve(OperationTable& table) {
    using T = Curve;
    const std::string type = "Curve";
    VALUE("new()", T());
    MEMBER("Clone()", Clone());
    MEMBER("Keys", GetKeys());
    MEMBER("PreLoop", GetPreLoop());
    MEMBER("PostLoop", GetPostLoop());
    MEMBER("IsConstant", GetIsConstant());
    MEMBER("Evaluate(float)", Evaluate(ARG(1, float)));
    MUTATOR("set_PreLoop(CurveLoopType)", SetPreLoop(ARG(1, CurveLoopType)));
    MUTATOR("set_PostLoop(CurveLoopType)", SetPostLoop(ARG(1, CurveLoopType)));
    MUTATOR("ComputeTangent(int,CurveTangent)", ComputeTangent(ARG(1, int), ARG(2, CurveTangent)));
    MUTATOR("ComputeTangent(int,CurveTangent,CurveTangent)",
            ComputeTangent(ARG(1, int), ARG(2, CurveTangent), ARG(3, CurveTangent)));
    MUTATOR("ComputeTangents(CurveTangent)", ComputeTangents(ARG(1, CurveTangent)));
    MUTATOR("ComputeTangents(CurveTangent,CurveTangent)", ComputeTangents(ARG(1, CurveTangent), ARG(2, CurveTangent)));
}

}  // namespace

void AddCurves(OperationTable& table) {
    for (const auto add : {AddKey, AddKeys, AddCurve}) add(table);
}

#define PACKED(T) AddPacked<T>(table, #T)

void AddPackedVectors(OperationTable& table) {
    PACKED(Alpha8), PACKED(Bgr565), PACKED(Bgra4444), PACKED(Bgra5551), PACKED(Rg32), PACKED(Rgba1010102);
    PACKED(Rgba64), PACKED(NormalizedByte2), PACKED(NormalizedByte4), PACKED(NormalizedShort2);
    PACKED(NormalizedShort4), PACKED(Byte4), PACKED(Short2), PACKED(Short4);
    PACKED(HalfSingle), PACKED(HalfVector2), PACKED(HalfVector4);
}

}  // namespace maquette::test
