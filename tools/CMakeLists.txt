add_subdirectory(character)
add_subdirectory(command)
add_subdirectory(gallery)
add_subdirectory(modeling)

find_package(PkgConfig REQUIRED)
find_package(SDL2 QUIET)
# Later versions take their keys in another way.
pkg_check_modules(ImGui QUIET IMPORTED_TARGET imgui=1.86)
include(CMakeDependentOption)
cmake_dependent_option(MAQUETTE_BUILD_VIEWER "Build maquette-view, which needs SDL2 and Dear ImGui" ON
    "SDL2_FOUND;ImGui_FOUND" OFF)
if(MAQUETTE_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
