#include "formats/gltf/write/extras.hpp"

#include <cmath>

namespace maquette::formats::gltf::write {
namespace {

/// With the levels around `extras`, this is within the default Limits::MaxNesting, so the file can be read back.
constexpr int DeepestExtra = 240;

class TagEncoder {
public:
    TagEncoder(Writing& writing, const Place& place) : writing_(&writing), place_(place) {}

    JsonOutput Encode(const TagValue& value, int depth) {
        // Tags share their contents and JSON cannot, so a small model can ask for a great deal of text.
        writing_->Context.Spend(1, sizeof(Tag), place_);
        switch (value.GetKind()) {
            case TagKind::Null: return {};
            case TagKind::Bool: return value.GetBool();
            case TagKind::Integer: return value.GetInteger();
            case TagKind::Number: return EncodeNumber(value.GetNumber());
            case TagKind::String: return Pay(value.GetString());
            case TagKind::List:
            case TagKind::Dictionary: return depth == DeepestExtra ? Drop() : EncodeContents(value, depth + 1);
            case TagKind::Object: return Drop();
            default: hasConverted_ = true; return EncodeStructure(value);
        }
    }

    void Report() const {
        if (hasDropped_) {
            writing_->Context.Warn("tag-dropped", place_,
                                   "a tag that is an object, not finite, an unread image or over {} deep became null",
                                   DeepestExtra);
        }
        if (hasConverted_) {
            writing_->Context.Inform("tag-converted", place_, "tags of types that JSON lacks became arrays or objects");
        }
    }

private:
    JsonOutput Drop() {
        hasDropped_ = true;
        return {};
    }

    std::string_view Pay(std::string_view text) const {
        writing_->Context.Spend(text.size(), 1, place_);
        return text;
    }

    /// With a point, so that it is not read back as an integer.
    JsonOutput EncodeNumber(double number) {
        if (!std::isfinite(number)) return Drop();
        const std::string text = JsonOutput(number).GetText();
        return JsonOutput::FromText(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
    }

    JsonOutput EncodeContents(const TagValue& value, int depth) {
        if (value.GetKind() == TagKind::List) {
            JsonOutput list = JsonOutput::Array();
            for (const TagValue& item : value.GetList()) list.Add(Encode(item, depth));
            return list;
        }
        JsonOutput dictionary = JsonOutput::Object();
        for (const Tag& tag : value.GetTags()) dictionary.Set(Pay(tag.Name), Encode(tag.Value, depth));
        return dictionary;
    }

    JsonOutput EncodeStructure(const TagValue& value) {
        switch (value.GetKind()) {
            case TagKind::Vector2: return value.GetVector2();
            case TagKind::Vector3: return value.GetVector3();
            case TagKind::Vector4: return value.GetVector4();
            case TagKind::Quaternion: return value.GetQuaternion();
            case TagKind::Matrix: return value.GetMatrix();
            case TagKind::Color: return value.GetColor().ToVector4();
            case TagKind::BoundingBox: {
                const BoundingBox box = value.GetBoundingBox();
                return ObjectWith("min", box.Min).Set("max", box.Max);
            }
            case TagKind::BoundingSphere: {
                const BoundingSphere sphere = value.GetBoundingSphere();
                return ObjectWith("center", sphere.Center).Set("radius", sphere.Radius);
            }
            default: {
                const int image = writing_->Embed(value.GetImage()).Index;
                return image == None ? Drop() : ObjectWith("image", image);
            }
        }
    }

    Writing* writing_;
    Place place_;
    bool hasDropped_ = false;
    bool hasConverted_ = false;
};

}  // namespace

void SetExtras(Writing& writing, JsonOutput& object, const TagValue& tags, const Place& place) {
    if (tags.IsNull()) return;
    TagEncoder encoder(writing, place);
    const JsonOutput extras = encoder.Encode(tags, 0);
    if (extras.GetText() != "null") object.Set("extras", extras);
    encoder.Report();
}

}  // namespace maquette::formats::gltf::write
