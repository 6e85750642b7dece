find_package(simdjson REQUIRED)

maquette_add_test_library(maquette_command_support SOURCES run_command.cpp LIBRARIES maquette_test_support)
target_compile_definitions(maquette_command_support PRIVATE MAQUETTE_COMMAND="$<TARGET_FILE:maquette_command>")
add_dependencies(maquette_command_support maquette_command)

maquette_add_test(inspect_test
    SOURCES inspect_test.cpp ${PROJECT_SOURCE_DIR}/tools/command/model_terms.cpp
    LIBRARIES maquette_command_common maquette_command_support maquette_gltf_test_support simdjson::simdjson)
target_compile_definitions(inspect_test PRIVATE MAQUETTE_VERSION="${PROJECT_VERSION}")

# libwebp's own reader of animations checks the container that Maquette writes.
find_package(PkgConfig REQUIRED)
pkg_check_modules(WebPDemux REQUIRED IMPORTED_TARGET libwebpdemux)
maquette_add_test(render_test
    SOURCES render_frames_test.cpp render_library_test.cpp render_test.cpp terminal_test.cpp
    LIBRARIES maquette_command_support maquette_gltf_test_support simdjson::simdjson PkgConfig::WebPDemux)

# It is loaded before a sanitizer's library, so it is built without one.
add_library(maquette_fault_injector MODULE fault_injector.cpp)
target_compile_features(maquette_fault_injector PRIVATE cxx_std_20)
target_link_libraries(maquette_fault_injector PRIVATE ${CMAKE_DL_LIBS})

maquette_add_test(command_faults_test SOURCES faults_test.cpp limit_test.cpp
    LIBRARIES maquette_command_common maquette_command_support maquette_gltf_test_support maquette_gpu_support)
add_dependencies(command_faults_test maquette_fault_injector)
target_compile_definitions(command_faults_test PRIVATE
    MAQUETTE_FAULT_INJECTOR="$<TARGET_FILE:maquette_fault_injector>" MAQUETTE_WITH_FX=$<BOOL:${MAQUETTE_WITH_FX}>)

maquette_add_test(large_sheet_test SOURCES large_sheet_test.cpp
    LIBRARIES maquette_command_support maquette_gltf_test_support LABEL slow)

maquette_add_test(crowd_levels_test SOURCES crowd_levels_test.cpp
    LIBRARIES maquette_command_support maquette::asset LABEL corpus)

maquette_add_test(corpus_memory_test SOURCES corpus_memory_test.cpp
    LIBRARIES maquette_command_support simdjson::simdjson LABEL corpus)

maquette_add_test(convert_test SOURCES convert_test.cpp LIBRARIES maquette_command_support maquette_gpu_support)

maquette_add_test(effect_command_test
    SOURCES effect_test.cpp LIBRARIES maquette_command_support maquette_gltf_test_support)
target_compile_definitions(effect_command_test PRIVATE MAQUETTE_WITH_FX=$<BOOL:${MAQUETTE_WITH_FX}>)
