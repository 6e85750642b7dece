#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "maquette/math/detail/value.hpp"

namespace maquette {

/// How a curve leaves a key: along a cubic, or level until the next key's position.
enum class CurveContinuity { Smooth, Step };

/// What a curve does before its first key or after its last.
enum class CurveLoopType {
    Constant,     ///< Keeps the end key's value.
    Cycle,        ///< Repeats.
    CycleOffset,  ///< Repeats, each time from the value where it left off.
    Oscillate,    ///< Repeats, every other time backwards.
    Linear,       ///< Goes straight on, with the first key's TangentIn or the last one's TangentOut as its slope.
};

/// Where a computed tangent aims: level, at the neighbour on its side, or along the line between both neighbours.
enum class CurveTangent { Flat, Linear, Smooth };

/// A point on a curve. A tangent is a change of value over the whole segment on its side, not over a unit of position.
struct CurveKey : detail::Value<CurveKey> {
    float Position = 0;
    float Value = 0;
    float TangentIn = 0;
    float TangentOut = 0;
    CurveContinuity Continuity = CurveContinuity::Smooth;

    constexpr CurveKey() = default;
    constexpr CurveKey(float position, float value) : Position(position), Value(value) {}
    constexpr CurveKey(float position, float value, float tangentIn, float tangentOut,
                       CurveContinuity continuity = CurveContinuity::Smooth)
        : Position(position), Value(value), TangentIn(tangentIn), TangentOut(tangentOut), Continuity(continuity) {}

    constexpr CurveKey Clone() const { return *this; }
    /// -1, 0 or 1, by position alone.
    constexpr int CompareTo(const CurveKey& other) const {
        return Position == other.Position ? 0 : (Position < other.Position ? -1 : 1);
    }

    constexpr bool operator==(const CurveKey&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

static_assert(detail::IsPlainData<CurveKey, 20>);

/// Keys in order of position. They are handed out as copies, so that none can be moved out of order or outlive its
/// storage: to change one, Set it. An index that is no key's throws ArgumentOutOfRangeException.
class CurveKeyCollection {
public:
    /// An index into the collection, which must outlive it. It stays usable while keys are added and removed.
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = CurveKey;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = const CurveKey;

        Iterator() = default;
        Iterator(const CurveKeyCollection& keys, int index) : keys_(&keys), index_(index) {}

        reference operator*() const { return (*keys_)[index_]; }
        Iterator& operator++() { return ++index_, *this; }
        Iterator operator++(int) { return {*keys_, index_++}; }
        bool operator==(const Iterator& other) const {
            return index_ == other.index_ || (IsAtEnd() && other.IsAtEnd());
        }

    private:
        bool IsAtEnd() const { return keys_ == nullptr || index_ >= keys_->GetCount(); }

        const CurveKeyCollection* keys_ = nullptr;
        int index_ = 0;
    };

    /// Walks its own copy of the keys, from before the first.
    class Enumerator {
    public:
        explicit Enumerator(std::vector<CurveKey> keys) : keys_(std::move(keys)) {}

        bool MoveNext() { return ++steps_ <= keys_.size(); }
        /// Throws InvalidOperationException unless the last MoveNext gave true.
        CurveKey GetCurrent() const;
        void Reset() { steps_ = 0; }

    private:
        std::vector<CurveKey> keys_;
        std::size_t steps_ = 0;
    };

    std::size_t size() const { return keys_.size(); }
    bool empty() const { return keys_.empty(); }
    int GetCount() const { return static_cast<int>(keys_.size()); }
    bool GetIsReadOnly() const { return false; }
    /// Const, so that assigning to the copy does not compile.
    const CurveKey operator[](int index) const;
    /// The first equal key's index, or -1.
    int IndexOf(const CurveKey& key) const;
    bool Contains(const CurveKey& key) const { return IndexOf(key) >= 0; }
    /// Throws ArgumentException when the keys do not fit.
    void CopyTo(std::span<CurveKey> destination, std::size_t destinationIndex = 0) const;
    CurveKeyCollection Clone() const { return *this; }

    /// The key goes after any others at its position. Throws ArgumentException unless the position is finite.
    void Add(const CurveKey& key);
    /// Replaces a key. One with another position is placed, or refused, as by Add.
    void Set(int index, const CurveKey& key);
    /// Removes the first equal key, and tells whether there was one.
    bool Remove(const CurveKey& key);
    void RemoveAt(int index);
    void Clear() { keys_.clear(); }

    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, GetCount()}; }
    Enumerator GetEnumerator() const { return Enumerator(keys_); }

private:
    friend class Curve;

    std::vector<CurveKey> keys_;
};

/// A value as a function of a position, such as a time, through keys joined by cubics. A copy has its own keys.
class Curve {
public:
    CurveKeyCollection& GetKeys() & { return keys_; }
    const CurveKeyCollection& GetKeys() const& { return keys_; }
    /// A temporary curve gives its keys away, so that a loop over them has something to walk.
    CurveKeyCollection GetKeys() && { return std::move(keys_); }

    CurveLoopType GetPreLoop() const { return preLoop_; }
    CurveLoopType GetPostLoop() const { return postLoop_; }
    void SetPreLoop(CurveLoopType value) { preLoop_ = value; }
    void SetPostLoop(CurveLoopType value) { postLoop_ = value; }
    /// Whether there are fewer than two keys.
    bool GetIsConstant() const { return keys_.GetCount() < 2; }
    Curve Clone() const { return *this; }

    /// With no keys it is 0, and with one it is that key's value. Keys that all share a position do not repeat.
    float Evaluate(float position) const;

    /// Sets a key's tangents from its neighbours. Throws ArgumentOutOfRangeException when there is no such key.
    void ComputeTangent(int keyIndex, CurveTangent type) { ComputeTangent(keyIndex, type, type); }
    void ComputeTangent(int keyIndex, CurveTangent typeIn, CurveTangent typeOut);
    void ComputeTangents(CurveTangent type) { ComputeTangents(type, type); }
    void ComputeTangents(CurveTangent typeIn, CurveTangent typeOut);

private:
    CurveKeyCollection keys_;
    CurveLoopType preLoop_ = CurveLoopType::Constant;
    CurveLoopType postLoop_ = CurveLoopType::Constant;
};

}  // namespace maquette
