// An effect's description as JSON.

#include <cstddef>
#include <string>
#include <vector>

#include "effect.hpp"
#include "json_values.hpp"

namespace maquette::command {
namespace {

void WriteTextOrNull(JsonWriter& json, const std::string& text) {
    if (text.empty()) {
        json.Null();
    } else {
        json.Value(text);
    }
}

template <class Item>
void WriteNameAndAnnotations(JsonWriter& json, const Item& item) {
    WriteValue(json.Key("name").Value(item.Name).Key("annotations"), TagValue::FromTags(item.Annotations));
}

// It recurses only as deep as the compiler lets structs nest.
void WriteEffectParameters(JsonWriter& json, const std::vector<EffectDescription::Parameter>& parameters) {
    WriteObjects(json, parameters, [&](const EffectDescription::Parameter& parameter, std::size_t /*index*/) {
        WriteNameAndAnnotations(json, parameter);
        WriteTextOrNull(json.Key("semantic"), parameter.Semantic);
        json.Key("type").Value(parameter.TypeName).Key("elements").Value(parameter.ElementCount);
        WriteValue(json.Key("default"), parameter.Default);
        WriteTextOrNull(json.Key("automatic"), parameter.Automatic);
        json.Key("used").Value(parameter.IsUsed);
        WriteEffectParameters(json.Key("members"), parameter.Members);
    });
}

void WritePasses(JsonWriter& json, const std::vector<EffectDescription::Pass>& passes) {
    WriteObjects(json, passes, [&](const EffectDescription::Pass& pass, std::size_t /*index*/) {
        WriteNameAndAnnotations(json, pass);
        WriteTextOrNull(json.Key("state"), pass.StateName);
        std::vector<Tag> states;  // Of two for one field, the later holds.
        states.reserve(pass.States.size());
        for (const EffectDescription::State& state : pass.States) states.push_back({state.Field, state.Value});
        WriteValue(json.Key("states"), TagValue::FromTags(states));
        json.Key("programs").Value(pass.ProgramCount);
    });
}

}  // namespace

std::string ToJson(const EffectDescription& effect) {
    JsonWriter json;
    WriteStrings(json.BeginObject().Key("files"), effect.Files);
    WriteObjects(json.Key("techniques"), effect.Techniques,
                 [&](const EffectDescription::Technique& technique, std::size_t /*index*/) {
                     WriteNameAndAnnotations(json, technique);
                     WritePasses(json.Key("passes"), technique.Passes);
                 });
    WriteEffectParameters(json.Key("parameters"), effect.Parameters);
    WriteValue(json.Key("report"), effect.Report);
    return json.EndObject().GetText() + "\n";
}

}  // namespace maquette::command
