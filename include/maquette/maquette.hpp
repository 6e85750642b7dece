#pragma once

// All of Maquette but graphics/vulkan_surface.hpp, which only the code that makes a window needs.
//
// These hold in every header, unless a declaration says otherwise.
//
// Space     Right-handed, with +Y up and -Z forward. Vectors are rows, so `a * b` applies `a` first. Depth runs from 0
//           to 1. Pixels and texture coordinates start at the top left. A vertex is in mesh space; its bone or its skin
//           takes it to model space, and a `world` matrix from there to the world.
// Units     Radians and seconds. Lengths are the file's own, which for glTF are metres. Text and paths are UTF-8.
// Indices   They count from 0, and -1 means none. Names are compared exactly, and of equal ones the first is found.
// Lifetime  A Handle, and an Object, is a reference as in C#: copies are one thing, and may be destroyed in any order.
//           Any other type is a value. A span, view or reference that is passed in is not kept. One that is returned
//           lasts until what gave it is changed or destroyed. A handle that was moved from is null, and a value that
//           was moved from may only be assigned to or destroyed.
// Threads   Any number of threads may read a value that none is changing. What a handle refers to belongs to one thread
//           at a time, and whatever draws belongs to its device's drawing thread. A handle itself may be copied and
//           released on any thread.
// Errors    A bad argument throws ArgumentException or one derived from it, a null handle InvalidOperationException,
//           a load ContentLoadException, and any call that reaches the GPU may throw GraphicsException. Outside a load,
//           too little memory is std::bad_alloc, and what the program's own callbacks throw passes through. Tell errors
//           apart by their types and codes: the wording of a message may change.
// Releases  The source interface is kept, and the binary one is not. Enums gain values, so give a switch a default, and
//           store no enum's number. Structs gain fields at the end, whose defaults change nothing, so fill them by
//           name. Derive only from FileSource, Executor and MeshModel, whose new methods will have defaults. Nothing in
//           the namespace `detail` is promised.

#include "maquette/animation/animator.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/core/file_output.hpp"
#include "maquette/effects/environment.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/effects/render_parameters.hpp"
#include "maquette/effects/render_state_manager.hpp"
#include "maquette/effects/shadow_catcher_effect.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/animated_webp.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/load_clip.hpp"
#include "maquette/formats/load_environment.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "maquette/formats/xnb_readers.hpp"
#include "maquette/fx/effect_description.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/graphics/vertex_types.hpp"
#include "maquette/math/math.hpp"
#include "maquette/model/mesh_model.hpp"
#include "maquette/model/model.hpp"
#include "maquette/scene/debug_lines.hpp"
#include "maquette/scene/scene.hpp"
