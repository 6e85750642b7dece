target_sources(maquette_library PRIVATE
    access.cpp
    build_program.cpp
    conversions.cpp
    effect_context.cpp
    entry_points.cpp
    formulas.cpp
    glslang_compiler.cpp
    intrinsics.cpp
    module.cpp
    operators.cpp
    sampling.cpp
    semantics.cpp
    shader_cache.cpp
    spirv_slots.cpp
    translate_expressions.cpp
    translate_functions.cpp
    translate_statements.cpp
    translate_variables.cpp
    uniforms.cpp
    user_call.cpp)
target_link_libraries(maquette_library PRIVATE
    glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt)

# glslang is built without the type information that this check needs.
if(MAQUETTE_SANITIZERS)
    set_source_files_properties(glslang_compiler.cpp TARGET_DIRECTORY maquette_library
        PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr SKIP_UNITY_BUILD_INCLUSION ON)
endif()
