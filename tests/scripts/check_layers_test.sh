#!/usr/bin/env bash
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

for header in include/maquette/{maquette,core/report,math/matrix,scene/scene,graphics/vulkan_surface}.hpp \
    src/{core/detail,core/platform/posix,scene/queue}.hpp tools/command/flags.hpp; do
    write "$header"
done

# including FILE HEADER
including() {
    write "$1" '// A comment.' "#include $2"
    "$scripts/check-layers" . "$1"
}
allows() { expect 0 '' including "$1" "$2"; }
refuses() { expect 1 "$1:2: *$3*" including "$1" "$2"; }

allows src/math/a.cpp '<maquette/core/report.hpp>'
allows src/math/a.cpp '"maquette/math/matrix.hpp"'
allows src/math/a.cpp '"core/detail.hpp"'
allows src/math/a.cpp '<hwy/highway.h>'
refuses src/core/a.cpp '<maquette/math/matrix.hpp>' "'core' may not include 'math'"
refuses src/formats/gltf/a.cpp '"scene/queue.hpp"' "'formats' may not include 'scene'"
refuses src/math/a.cpp '"../scene/queue.hpp"' "'math' may not include 'scene'"
refuses include/maquette/math/a.hpp '<maquette/scene/scene.hpp>' "'math' may not include 'scene'"
refuses src/math/a.cpp '<maquette/maquette.hpp>' 'only headers of layers'
expect 1 "*'extras' is not a layer" including src/extras/a.cpp '<vector>'

allows include/maquette/maquette.hpp '<maquette/scene/scene.hpp>'
allows include/maquette/math/a.hpp '<vector>'
refuses include/maquette/math/a.hpp '"core/detail.hpp"' 'private'
for header in SDL.h simdjson.h glslang/Public/ShaderLang.h fmt/core.h hwy/highway.h tbb/task_arena.h; do
    refuses include/maquette/scene/a.hpp "<$header>" 'standard library'
done

allows include/maquette/graphics/vulkan_surface.hpp '<vulkan/vulkan.h>'
allows src/graphics/vulkan/a.cpp '<vulkan/vulkan.h>'
refuses include/maquette/graphics/a.hpp '<vulkan/vulkan.h>' 'may include Vulkan'
refuses src/graphics/a.cpp '<vulkan/vulkan_core.h>' 'may include Vulkan'
refuses include/maquette/maquette.hpp '<maquette/graphics/vulkan_surface.hpp>' 'opt in'

allows tools/command/a.cpp '<maquette/maquette.hpp>'
allows tools/command/a.cpp '"flags.hpp"'
allows tests/core/a.cpp '"scene/queue.hpp"'
refuses tools/command/a.cpp '"core/detail.hpp"' 'public API only'
refuses examples/a.cpp '"../src/core/detail.hpp"' 'public API only'

allows src/core/platform/a.cpp '<unistd.h>'
allows src/core/platform/a.cpp '"core/platform/posix.hpp"'
allows tools/platform/a.cpp '<sys/wait.h>'
allows tests/core/a.cpp '<unistd.h>'
refuses src/core/a.cpp '<sys/mman.h>' 'operating system'
refuses src/core/a.cpp '"core/platform/posix.hpp"' 'operating system'
refuses tools/command/a.cpp '<csignal>' 'operating system'
refuses tools/viewer/a.cpp '<unistd.h>' 'operating system'
write tools/viewer/a.cpp 'auto self = "/proc/self/exe";'
expect 1 '*a.cpp:1: *operating system*' "$scripts/check-layers" . tools/viewer/a.cpp
