#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "maquette/math/math.hpp"

namespace maquette::test {

/// An argument or a result in the reference answers, with its nesting flattened. A null is empty.
struct Datum {
    std::vector<double> Numbers;
    std::vector<std::string> Words;
    bool HasFloats = false;
};

using Arguments = std::vector<Datum>;
using Results = std::vector<Datum>;

struct Operation {
    /// Gives the value form's result. Then, if there is an output-reference form, it gives that form's result in a
    /// separate object, and written over each argument of the result's type.
    std::function<Results(const Arguments&)> Run;
    bool HasOutputForm = false;
};

/// By the answers' names, such as "Vector2.Dot(Vector2,Vector2)".
using OperationTable = std::map<std::string, Operation>;

OperationTable MakeOperationTable();

// Parts of MakeOperationTable.
void AddCurves(OperationTable& table);
void AddPackedVectors(OperationTable& table);

template <class T, class... Choices>
constexpr bool IsOneOf = (std::is_same_v<T, Choices> || ...);

template <class T>
using FieldOf =
    std::conditional_t<IsOneOf<T, Point, Rectangle>, int, std::conditional_t<IsOneOf<T, Color>, std::uint8_t, float>>;

template <class T>
using FieldsOf = std::array<FieldOf<T>, sizeof(T) / sizeof(FieldOf<T>)>;

template <class T>
T Read(const Datum& datum, std::size_t index = 0) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(datum.Numbers.at(index));
    } else if constexpr (IsOneOf<T, BoundingFrustum>) {
        return T(Read<Matrix>(datum));
    } else if constexpr (detail::MathValue<T>) {
        FieldsOf<T> fields{};
        for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = Read<FieldOf<T>>(datum, index * fields.size() + i);
        return std::bit_cast<T>(fields);
    } else if constexpr (IsOneOf<T, std::optional<Vector3>>) {
        return datum.Numbers.empty() ? T() : T(Read<Vector3>(datum));
    } else {
        T items(datum.Numbers.size() * sizeof(float) / sizeof(typename T::value_type));
        for (std::size_t i = 0; i < items.size(); ++i) items[i] = Read<typename T::value_type>(datum, i);
        return items;
    }
}

template <class T>
void Write(Datum& datum, const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        datum.Numbers.push_back(value);
        datum.HasFloats = datum.HasFloats || IsOneOf<T, float>;
    } else if constexpr (IsOneOf<T, std::string>) {
        datum.Words.push_back(value);
    } else if constexpr (IsOneOf<T, ContainmentType>) {
        datum.Words.emplace_back(std::array{"Disjoint", "Contains", "Intersects"}.at(static_cast<std::size_t>(value)));
    } else if constexpr (IsOneOf<T, PlaneIntersectionType>) {
        datum.Words.emplace_back(std::array{"Front", "Back", "Intersecting"}.at(static_cast<std::size_t>(value)));
    } else if constexpr (IsOneOf<T, BoundingFrustum>) {
        Write(datum, value.GetMatrix());
    } else if constexpr (detail::MathValue<T>) {
        Write(datum, std::bit_cast<FieldsOf<T>>(value));
    } else if constexpr (IsOneOf<T, std::optional<float>>) {
        if (value) Write(datum, *value);
    } else {
        for (const auto& item : value) Write(datum, item);
    }
}

template <class T>
Datum ToDatum(const T& value) {
    Datum datum;
    Write(datum, value);
    return datum;
}

/// How the API takes a `T`.
template <class T>
using In = std::conditional_t<std::is_arithmetic_v<T> || IsOneOf<T, Point, Color, std::optional<Vector3>>, T, const T&>;

/// Adds the members of one type to a table. The template arguments of each call, the result and then the parameters,
/// choose among overloads. Code is generated once for each signature, which keeps a large table quick to compile.
template <class T>
class TypeTable {
public:
    TypeTable(OperationTable& table, std::string name) : table_(table), name_(std::move(name)) {}

    template <class R>
    void Constant(const char* name, const R& value) {
        Add(name, [datum = ToDatum(value)](const Arguments&) { return Results{datum}; });
    }

    template <class... A>
    void Constructor(const char* signature) {
        Function(
            signature, +[](A... values) { return T(values...); });
    }

    /// Takes a lambda behind a `+`. An instance member's receiver is its first parameter.
    template <class R, class... A>
    void Function(const char* signature, R (*function)(A...)) {
        Add(signature, [function](const Arguments& arguments) {
            return Results{ToDatum(Call<std::decay_t<A>...>(arguments, function))};
        });
    }

    template <class R, class... A>
    void Static(const char* signature, R (*value)(In<A>...), void (*output)(In<A>..., R&) = nullptr) {
        AddForms<R, A...>(signature, value, output);
    }

    template <class R, class... A>
    void Method(const char* signature, R (T::*value)(In<A>...) const, void (T::*output)(In<A>..., R&) const = nullptr) {
        AddForms<R, T, A...>(signature, value, output);
    }

    /// A call whose result is the receiver afterwards.
    template <class... A>
    void Mutator(const char* signature, std::type_identity_t<void (T::*)(In<A>...)> method) {
        Add(signature, [method](const Arguments& arguments) {
            return Call<T, A...>(arguments, [method](T self, const A&... values) {
                (self.*method)(values...);
                return Results{ToDatum(self)};
            });
        });
    }

private:
    template <class... A, class Callable>
    static auto Call(const Arguments& arguments, Callable callable) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) { return callable(Read<A>(arguments.at(I))...); }
        (std::index_sequence_for<A...>());
    }

    template <class R, class... A, class ValueForm, class OutputForm>
    void AddForms(const char* signature, ValueForm value, OutputForm output) {
        const auto run = [value, output](A... values) {
            Results results{ToDatum(std::invoke(value, values...))};
            if (output == nullptr) return results;
            R apart{};
            for (R* result : {&apart, IfA<R>(values)...}) {
                if (result == nullptr) continue;
                const R before = *result;
                std::invoke(output, values..., *result);
                results.push_back(ToDatum(std::exchange(*result, before)));
            }
            return results;
        };
        Add(
            signature, [run](const Arguments& arguments) { return Call<A...>(arguments, run); }, output != nullptr);
    }

    template <class R, class A>
    static R* IfA(A& value) {
        if constexpr (std::is_same_v<R, A>) return &value;
        return nullptr;
    }

    /// A `$` in the signature stands for the type's name.
    void Add(const std::string& signature, std::function<Results(const Arguments&)> run, bool hasOutputForm = false) {
        std::string key = name_ + ".";
        for (const char letter : signature) key += letter == '$' ? name_ : std::string(1, letter);
        table_[key] = {std::move(run), hasOutputForm};
    }

    OperationTable& table_;
    std::string name_;
};

}  // namespace maquette::test
