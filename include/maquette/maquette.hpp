#pragma once

// All of Maquette but graphics/vulkan_surface.hpp, which only the code that makes a window needs.

#include "maquette/animation/animator.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/core/file_output.hpp"
#include "maquette/effects/environment.hpp"
#include "maquette/effects/pbr_effect.hpp"
#include "maquette/effects/render_state_manager.hpp"
#include "maquette/effects/shadow_catcher_effect.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/load_clip.hpp"
#include "maquette/formats/load_environment.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "maquette/formats/xnb_readers.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/graphics/vertex_types.hpp"
#include "maquette/math/math.hpp"
#include "maquette/model/model.hpp"
#include "maquette/scene/scene.hpp"
