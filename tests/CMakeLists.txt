find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

# A library of test helpers: maquette_add_test_library(<target> SOURCES <file>... LIBRARIES <target>...)
function(maquette_add_test_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_library(${target} STATIC ${arg_SOURCES})
    maquette_configure_target(${target})
    # Test code spends its time in the compiler, not in running.
    target_compile_options(${target} PUBLIC -O0)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})
endfunction()

# maquette_add_test(<target> SOURCES <file>... LIBRARIES <target>... [LABEL corpus|slow])
# Labelled tests run only under `./dev test --full`.
function(maquette_add_test target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LIBRARIES")
    maquette_add_program(${target} SOURCES ${arg_SOURCES}
        LIBRARIES ${arg_LIBRARIES} maquette_test_support GTest::gtest_main)
    # A fixed seed makes a property test's failure repeat.
    set(properties TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
    if(arg_LABEL)
        list(APPEND properties LABELS ${arg_LABEL})
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES ${properties})
endfunction()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(math)
add_subdirectory(asset)
add_subdirectory(formats)
add_subdirectory(animation)
add_subdirectory(scripts)
if(MAQUETTE_BUILD_TOOLS)
    add_subdirectory(character)
    add_subdirectory(tools)
endif()
