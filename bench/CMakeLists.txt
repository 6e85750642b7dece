find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(OpenSceneGraph REQUIRED COMPONENTS osgUtil)
find_package(TinyGLTF REQUIRED)

maquette_add_program(maquette_bench
    SOURCES harness.cpp main.cpp scratch_folder.cpp studies.cpp
        animate.cpp animate_glm.cpp animate_workload.cpp characters.cpp
        file_to_png.cpp child_process.cpp
        load.cpp load_memory.cpp load_workloads.cpp
        math.cpp math_glm.cpp
        scene.cpp scene_osg.cpp scene_workload.cpp
    LIBRARIES maquette::maquette fmt::fmt hwy::hwy
        glm::glm
        assimp::assimp TinyGLTF::TinyGLTF
        ${OPENSCENEGRAPH_LIBRARIES})
set_target_properties(maquette_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT TARGET maquette_command)
    message(FATAL_ERROR "The benchmarks run the command: turn on MAQUETTE_BUILD_TOOLS.")
endif()
add_dependencies(maquette_bench maquette_command)
set_property(SOURCE file_to_png.cpp APPEND PROPERTY COMPILE_DEFINITIONS MAQUETTE_COMMAND="$<TARGET_FILE:maquette_command>")

# Debian has no fastgltf, so it is a peer only where somebody has installed it.
find_package(simdjson QUIET)
find_package(fastgltf QUIET)
if(fastgltf_FOUND AND fastgltf_VERSION VERSION_GREATER_EQUAL 0.8)
    target_sources(maquette_bench PRIVATE load_fastgltf.cpp)
    target_link_libraries(maquette_bench PRIVATE fastgltf::fastgltf)
    set_property(SOURCE load.cpp APPEND PROPERTY COMPILE_DEFINITIONS MAQUETTE_HAS_FASTGLTF)
endif()

# ozz-animation joins the table where it is installed.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR})
find_package(ozz QUIET)
if(ozz_FOUND)
    target_sources(maquette_bench PRIVATE animate_ozz.cpp)
    target_link_libraries(maquette_bench PRIVATE ozz::ozz)
    set_property(SOURCE animate.cpp APPEND PROPERTY COMPILE_DEFINITIONS MAQUETTE_HAS_OZZ)
endif()

# GLM animates fastest with fast math and without its own intrinsics, and multiplies spans fastest the other way round.
# It gets AVX2 and FMA where this machine has them.
set_property(SOURCE animate_glm.cpp APPEND PROPERTY COMPILE_OPTIONS -ffast-math)
include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return __builtin_cpu_supports(\"x86-64-v3\") ? 0 : 1; }" MAQUETTE_HAS_X86_64_V3)
if(MAQUETTE_HAS_X86_64_V3)
    set_property(SOURCE animate_glm.cpp math_glm.cpp APPEND PROPERTY COMPILE_OPTIONS -march=x86-64-v3)
endif()
# Without unrolling, GLM's short loop over points runs at half its speed in some builds.
set_property(SOURCE math_glm.cpp APPEND PROPERTY COMPILE_OPTIONS -funroll-loops)
set_property(SOURCE animate_glm.cpp math_glm.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
