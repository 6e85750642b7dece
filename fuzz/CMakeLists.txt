# Each folder is one target: target.cpp reads an input, seeds.cpp makes good ones, and `dictionary` lists its words.

find_package(fmt REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(maquette_fuzz_harness STATIC harness/exercise.cpp harness/packed_files.cpp)
# Objects, because only libFuzzer and the C library refer to them.
add_library(maquette_fuzz_entry OBJECT harness/entry.cpp)
add_library(maquette_seeds_main OBJECT harness/seeds_main.cpp)
target_include_directories(maquette_fuzz_harness PUBLIC ${PROJECT_SOURCE_DIR}/fuzz ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(maquette_fuzz_harness PUBLIC maquette::maquette fmt::fmt)
foreach(target maquette_fuzz_harness maquette_fuzz_entry maquette_seeds_main)
    maquette_configure_target(${target})
    maquette_use_precompiled_header(${target} maquette_standard_headers)
endforeach()
# They do not link the library themselves, or they would repeat the sources that it adds to a sanitizer's programs.
foreach(target maquette_fuzz_entry maquette_seeds_main)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/fuzz ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${target} PRIVATE fmt::fmt INTERFACE maquette_fuzz_harness)
endforeach()

# maquette_add_fuzzer(<folder> [SOURCES <file>...] [LIBRARIES <target>...]
#                     [SEED_SOURCES <file>...] [SEED_LIBRARIES <target>...])
# The fuzz build gets maquette_fuzz_<folder>. A build with tests gets maquette_seeds_<folder>, which is also a test.
function(maquette_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;SEED_SOURCES;SEED_LIBRARIES")
    if(MAQUETTE_BUILD_FUZZERS)
        maquette_add_program(maquette_fuzz_${name}
            SOURCES ${name}/target.cpp ${arg_SOURCES} LIBRARIES maquette_fuzz_entry ${arg_LIBRARIES})
        target_link_options(maquette_fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
    if(MAQUETTE_BUILD_TESTS)
        maquette_add_program(maquette_seeds_${name}
            SOURCES ${name}/target.cpp ${name}/seeds.cpp ${arg_SOURCES} ${arg_SEED_SOURCES}
            LIBRARIES maquette_seeds_main maquette_test_support ${arg_LIBRARIES} ${arg_SEED_LIBRARIES})
        maquette_use_precompiled_header(maquette_seeds_${name} maquette_test_headers)
        add_test(NAME FuzzSeeds.${name} COMMAND maquette_seeds_${name})
    endif()
endfunction()

find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
maquette_add_fuzzer(gltf SEED_SOURCES gltf/encoded_seeds.cpp
    SEED_LIBRARIES maquette_model_generator maquette_gltf_test_support maquette_image_support draco::draco
        meshoptimizer::meshoptimizer PkgConfig::maquette_webp)
# Only libFuzzer can link it, but every build checks that it compiles.
add_library(maquette_gltf_mutator OBJECT gltf/mutator.cpp)
maquette_configure_target(maquette_gltf_mutator)
if(MAQUETTE_BUILD_FUZZERS)
    target_link_libraries(maquette_fuzz_gltf PRIVATE maquette_gltf_mutator)
endif()

maquette_add_fuzzer(hdr)

maquette_add_fuzzer(xnb SEED_LIBRARIES maquette_xnb_test_support)

# For formats/cnb/reseal.hpp.
add_library(maquette_fuzz_test_folder INTERFACE)
target_include_directories(maquette_fuzz_test_folder INTERFACE ${PROJECT_SOURCE_DIR}/tests)
maquette_add_fuzzer(cnb LIBRARIES maquette_fuzz_test_folder SEED_LIBRARIES maquette_cnb_test_support maquette_model_generator)

maquette_add_fuzzer(cnj SEED_LIBRARIES maquette_cnb_test_support maquette_model_generator)

if(MAQUETTE_WITH_FX)
    add_library(maquette_fuzz_models STATIC ${PROJECT_SOURCE_DIR}/tests/support/models.cpp)
    maquette_configure_target(maquette_fuzz_models)
    target_include_directories(maquette_fuzz_models PUBLIC ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(maquette_fuzz_models PUBLIC maquette::maquette)
    maquette_add_fuzzer(fx LIBRARIES maquette_fuzz_models)
endif()
