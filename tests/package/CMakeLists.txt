# A user's project, which scripts/check-package builds. It is no part of Maquette's own build.
cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES CXX)

set(WAY "package" CACHE STRING "How to get Maquette: package, fetch or subdirectory")
set(ASSET_ONLY OFF CACHE BOOL "Use nothing above maquette::asset")

# What taking Maquette in must leave as it was.
function(describe_settings result)
    set(settings "")
    foreach(name BUILD_SHARED_LIBS CMAKE_BUILD_TYPE CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CXX_EXTENSIONS CMAKE_CXX_FLAGS
            CMAKE_CXX_STANDARD CMAKE_MODULE_PATH CMAKE_POSITION_INDEPENDENT_CODE CMAKE_RUNTIME_OUTPUT_DIRECTORY
            CPACK_GENERATOR)
        string(APPEND settings "${name}=${${name}}\n")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

function(check_target_names folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    list(FILTER targets EXCLUDE REGEX "^maquette_")
    if(targets)
        message(FATAL_ERROR "Maquette takes target names that a user may want: ${targets}")
    endif()
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        check_target_names(${child})
    endforeach()
endfunction()

describe_settings(before)
if(WAY STREQUAL "fetch")
    include(FetchContent)
    FetchContent_Declare(maquette GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(maquette)
    check_target_names(${maquette_SOURCE_DIR})
elseif(WAY STREQUAL "subdirectory")
    # The folders of an earlier fetch, so that nothing is compiled twice.
    add_subdirectory(${PROJECT_BINARY_DIR}/_deps/maquette-src _deps/maquette-build)
    check_target_names(${PROJECT_BINARY_DIR}/_deps/maquette-src)
elseif(ASSET_ONLY)
    find_package(maquette 0.1 REQUIRED COMPONENTS asset)
else()
    find_package(maquette 0.1 REQUIRED)
endif()
describe_settings(after)
if(NOT before STREQUAL after)
    message(FATAL_ERROR "Maquette changed its user's settings from\n${before}to\n${after}")
endif()

add_executable(measure measure.cpp)
target_link_libraries(measure PRIVATE maquette::math)

add_executable(load load.cpp)
target_link_libraries(load PRIVATE maquette::asset)

if(NOT ASSET_ONLY)
    # Static or not, Maquette goes into a shared library.
    add_library(plugin SHARED plugin.cpp)
    target_link_libraries(plugin PRIVATE maquette::maquette)
    target_link_options(plugin PRIVATE LINKER:--no-undefined)
    add_executable(draw draw.cpp)
    target_link_libraries(draw PRIVATE plugin)
endif()
