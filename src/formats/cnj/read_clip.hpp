#pragma once

#include "formats/cnj/sidecars.hpp"
#include "formats/load_context.hpp"
#include "maquette/formats/load_clip.hpp"

namespace maquette::formats::cnj {

/// A clip document or a binary clip, as its content shows, without a name. `place` is where a model names it.
ClipAsset ReadClip(LoadContext& context, const Bytes& file, Sidecars& sidecars, const Place& place);

/// The same, for a file that is loaded by itself.
ClipAsset ReadClip(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::cnj
