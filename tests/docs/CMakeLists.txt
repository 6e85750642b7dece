# The manual's code is taken from its pages at each build. extract_code.sh has the rules.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
list(APPEND pages README.md)
list(TRANSFORM pages PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE page_paths)
set(code ${CMAKE_CURRENT_BINARY_DIR}/code)

set(programs)
set(sources ${code}/fragments.cpp)
foreach(page IN LISTS page_paths)
    file(STRINGS ${page} has_main REGEX "^int main\\(")
    if(has_main)
        cmake_path(GET page STEM name)
        string(MAKE_C_IDENTIFIER ${name} name)
        list(APPEND programs ${name})
        list(APPEND sources ${code}/${name}.cpp)
    endif()
endforeach()

add_custom_command(OUTPUT ${sources}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/extract_code.sh ${code} ${pages}
    DEPENDS extract_code.sh ${page_paths}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
add_custom_target(manual_code DEPENDS ${sources})

add_library(manual_fragments OBJECT ${code}/fragments.cpp)
maquette_configure_target(manual_fragments)
# A fragment shows how to get a value, and seldom goes on to use it.
target_compile_options(manual_fragments PRIVATE -O0 -Wno-unused-variable -Wno-unused-but-set-variable)
target_include_directories(manual_fragments PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(manual_fragments PRIVATE maquette::maquette)
add_dependencies(manual_fragments manual_code)

find_package(SDL2 QUIET)
if(NOT SDL2_FOUND)
    list(REMOVE_ITEM programs tutorial)
endif()
foreach(name IN LISTS programs)
    maquette_add_program(manual_${name} SOURCES ${code}/${name}.cpp LIBRARIES maquette::maquette)
    add_dependencies(manual_${name} manual_code)
endforeach()

add_custom_command(OUTPUT character.glb COMMAND maquette_character character.glb DEPENDS maquette_character)
maquette_add_test(manual_test SOURCES manual_test.cpp character.glb LIBRARIES maquette_command_support maquette::asset)
target_compile_definitions(manual_test PRIVATE
    MAQUETTE_CHARACTER="${CMAKE_CURRENT_BINARY_DIR}/character.glb"
    MAQUETTE_README_PROGRAM="$<TARGET_FILE:manual_README>"
    $<$<BOOL:${MAQUETTE_WITH_FX}>:MAQUETTE_MANUAL_CODE="${code}">)
add_dependencies(manual_test manual_fragments manual_README)

if(SDL2_FOUND)
    find_package(Vulkan 1.3 REQUIRED)
    find_package(X11 REQUIRED)
    target_include_directories(manual_tutorial PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    target_link_libraries(manual_tutorial PRIVATE SDL2::SDL2 Vulkan::Headers)
    target_sources(manual_test PRIVATE ../viewer/desktop.cpp)
    target_link_libraries(manual_test PRIVATE X11::X11)
    target_compile_definitions(manual_test PRIVATE MAQUETTE_TUTORIAL_PROGRAM="$<TARGET_FILE:manual_tutorial>")
    add_dependencies(manual_test manual_tutorial)
endif()

add_test(NAME Manual.LinksResolveAndTheReadmeListsEveryPage
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check_links.sh ${PROJECT_SOURCE_DIR})
add_test(NAME Manual.ChecksPointAtTheWrongLine
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.sh ${CMAKE_CXX_COMPILER})
