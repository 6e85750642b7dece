# The settings that every target of the project shares.

set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
    find_program(MAQUETTE_CCACHE ccache)
endif()
if(MAQUETTE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base directory, clones in different folders share their cached objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime CCACHE_PCH_EXTSUM=1
        ${MAQUETTE_CCACHE})
endif()

function(maquette_configure_target target)
    set_property(GLOBAL APPEND PROPERTY MAQUETTE_TARGETS ${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Options are given as designated initialisers that leave fields to their defaults.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-missing-field-initializers)
    # Clang's -Wconversion also warns of changes of sign, which g++'s leaves out.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>)
    if(MAQUETTE_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(MAQUETTE_SANITIZERS)
        target_compile_options(${target} PRIVATE
            -fsanitize=${MAQUETTE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PUBLIC -fsanitize=${MAQUETTE_SANITIZERS})
    endif()
endfunction()

# A precompiled header that other targets share: maquette_add_precompiled_header(<target> <header>...)
function(maquette_add_precompiled_header target)
    if(NOT MAQUETTE_PRECOMPILE_HEADERS)
        return()
    endif()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(${target} OBJECT ${source})
    maquette_configure_target(${target})
    target_precompile_headers(${target} PRIVATE ${ARGN})
    # No two precompilations give the same bytes, so ccache is told to hash this description instead.
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.gch.sum
        CONTENT "${CMAKE_CXX_COMPILER_VERSION} ${GTest_VERSION} ${ARGN}")
endfunction()

function(maquette_use_precompiled_header target header_target)
    if(MAQUETTE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${header_target})
    endif()
endfunction()

set(MAQUETTE_STANDARD_HEADERS
    <algorithm> <any> <array> <bit> <charconv> <cmath> <cstring> <functional> <limits> <map> <memory> <mutex>
    <numbers> <optional> <span> <stdexcept> <string> <string_view> <tuple> <unordered_map> <utility> <vector>)
maquette_add_precompiled_header(maquette_standard_headers ${MAQUETTE_STANDARD_HEADERS})

# A static library may end up in a user's shared one, unless it is a sanitizer's build of it.
function(maquette_make_position_independent target)
    if(BUILD_SHARED_LIBS OR NOT MAQUETTE_SANITIZERS)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        # Its functions are still inlined into each other.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# Position-independent code cannot use the programs' precompiled header.
maquette_add_precompiled_header(maquette_library_headers ${MAQUETTE_STANDARD_HEADERS})
if(MAQUETTE_PRECOMPILE_HEADERS)
    maquette_make_position_independent(maquette_library_headers)
endif()

# A library that users link as maquette::<exported_name>. Its layers add their sources with target_sources.
function(maquette_add_library target exported_name)
    add_library(${target})
    add_library(maquette::${exported_name} ALIAS ${target})
    maquette_configure_target(${target})
    maquette_use_precompiled_header(${target} maquette_library_headers)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    # Releases keep source compatibility, not binary, so each minor version has its own soname.
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${exported_name} DEFINE_SYMBOL ""
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    maquette_make_position_independent(${target})
    # A shared library names all that it needs, and does not export the archives that it holds, such as glslang's.
    # Clang leaves a sanitizer's runtime to the program.
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    if(NOT MAQUETTE_SANITIZERS AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
endfunction()

# maquette_add_program(<target> SOURCES <file>... LIBRARIES <target>...)
function(maquette_add_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${target} ${arg_SOURCES})
    maquette_configure_target(${target})
    maquette_use_precompiled_header(${target} maquette_standard_headers)
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
endfunction()
