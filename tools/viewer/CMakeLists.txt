find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

# All that needs no window, so that tests can reach it.
add_library(maquette_viewer_session STATIC
    session/bone_tree.cpp session/effect_trial.cpp session/file_kinds.cpp session/live_file.cpp
    session/loaded_model.cpp session/orbit_camera.cpp session/picture.cpp session/playback.cpp session/selection.cpp
    session/session.cpp session/stage.cpp session/watched_source.cpp)
maquette_configure_target(maquette_viewer_session)
maquette_use_precompiled_header(maquette_viewer_session maquette_standard_headers)
target_link_libraries(maquette_viewer_session PUBLIC maquette_command_common Threads::Threads)

maquette_add_program(maquette_viewer
    SOURCES command_line.cpp input.cpp main.cpp ui_renderer.cpp viewer.cpp window.cpp
        ui/actions.cpp ui/animation_panel.cpp ui/effect_panel.cpp ui/file_browser.cpp ui/info_panel.cpp
        ui/interface.cpp ui/interface_actions.cpp ui/model_panel.cpp ui/notices.cpp ui/parameter_editor.cpp
        ui/scene_panel.cpp ui/theme.cpp ui/view_area.cpp ui/widgets.cpp
    LIBRARIES maquette_viewer_session CLI11::CLI11 PkgConfig::ImGui SDL2::SDL2 Vulkan::Headers)
# The panels spend their time inside ImGui, so more would only lengthen the build.
target_compile_options(maquette_viewer PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(maquette_viewer PROPERTIES
    OUTPUT_NAME maquette-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Parsing a command line takes no time, but optimising CLI11 does.
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS MAQUETTE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
