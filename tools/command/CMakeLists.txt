find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

maquette_add_program(maquette_command
    SOURCES console.cpp content_path.cpp convert.cpp convert_choices.cpp
        effect.cpp effect_file.cpp effect_json.cpp effect_setting.cpp effect_summary.cpp flag_values.cpp
        inspect.cpp inspect_json.cpp inspect_summary.cpp inspection.cpp
        json_values.cpp json_writer.cpp main.cpp memory_use.cpp model_flags.cpp model_terms.cpp posed_model.cpp
        render.cpp render_camera.cpp render_effects.cpp render_shadows.cpp render_stage.cpp
        summary_writer.cpp text.cpp
    LIBRARIES maquette::maquette CLI11::CLI11 fmt::fmt)
set_target_properties(maquette_command PROPERTIES OUTPUT_NAME maquette RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Parsing a command line takes no time, but optimising CLI11 does.
set_source_files_properties(main.cpp PROPERTIES
    COMPILE_DEFINITIONS MAQUETTE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
