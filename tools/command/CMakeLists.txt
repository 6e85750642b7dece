find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_file(MAQUETTE_LABEL_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
    DOC "The TrueType font that is built into the command, for the names on a contact sheet")

# What the viewer shares.
add_library(maquette_command_common STATIC console.cpp content_path.cpp flag_values.cpp input_files.cpp
    limit_flag.cpp model_flags.cpp posed_model.cpp program.cpp render_shadows.cpp text.cpp)
maquette_configure_target(maquette_command_common)
maquette_use_precompiled_header(maquette_command_common maquette_standard_headers)
target_link_libraries(maquette_command_common PUBLIC maquette::maquette maquette_tool_platform fmt::fmt)

maquette_add_program(maquette_command
    SOURCES command_line.cpp command_line_render.cpp contact_sheet.cpp convert.cpp convert_choices.cpp
        effect.cpp effect_file.cpp effect_json.cpp effect_setting.cpp effect_summary.cpp
        inspect.cpp inspect_json.cpp inspect_summary.cpp inspection.cpp
        json_values.cpp json_writer.cpp label_font.cpp main.cpp memory_use.cpp mirror.cpp
        model_terms.cpp output_files.cpp progress_bar.cpp
        render.cpp render_camera.cpp render_effects.cpp render_files.cpp render_inputs.cpp render_outcome.cpp
        render_shoot.cpp render_stage.cpp render_studio.cpp
        summary_writer.cpp usage_completion.cpp usage_man_page.cpp view.cpp
    LIBRARIES maquette_command_common CLI11::CLI11)
set_target_properties(maquette_command PROPERTIES OUTPUT_NAME maquette RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(maquette_command SYSTEM PRIVATE ${MAQUETTE_STB_INCLUDE_DIR})
# Parsing a command line takes no time, but optimising CLI11 does.
set_source_files_properties(command_line.cpp command_line_render.cpp PROPERTIES
    COMPILE_DEFINITIONS MAQUETTE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(label_font.cpp PROPERTIES
    COMPILE_DEFINITIONS MAQUETTE_LABEL_FONT="${MAQUETTE_LABEL_FONT}" SKIP_PRECOMPILE_HEADERS ON
    OBJECT_DEPENDS ${MAQUETTE_LABEL_FONT})

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET maquette_command POST_BUILD
        COMMAND maquette_command completion > ${PROJECT_BINARY_DIR}/maquette.bash
        COMMAND maquette_command manual > ${PROJECT_BINARY_DIR}/maquette.1
        BYPRODUCTS ${PROJECT_BINARY_DIR}/maquette.bash ${PROJECT_BINARY_DIR}/maquette.1 VERBATIM)
endif()
