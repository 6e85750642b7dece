# Each shader becomes <name>.inc, a list of SPIR-V words that a source includes inside an array.
if(MAQUETTE_WITH_VULKAN)
    find_program(MAQUETTE_GLSLANG NAMES glslangValidator glslang REQUIRED)
endif()

# maquette_add_shader(<name> <source> [<glslang option>...]) adds to `outputs`.
function(maquette_add_shader name source)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
    if(MAQUETTE_WITH_VULKAN)
        add_custom_command(OUTPUT ${output}
            COMMAND ${MAQUETTE_GLSLANG} --quiet --target-env vulkan1.1 -x -I${CMAKE_CURRENT_SOURCE_DIR} ${ARGN}
                --depfile ${output}.d -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            DEPENDS ${source}
            DEPFILE ${output}.d
            COMMENT "Compiling shader ${name}")
    else()
        # The recording back end runs no shader, so this build needs no shader compiler.
        add_custom_command(OUTPUT ${output} COMMAND ${CMAKE_COMMAND} -E echo 0 > ${output})
    endif()
    set(outputs ${outputs} ${output} PARENT_SCOPE)
endfunction()

set(outputs)
foreach(shader pbr/pbr.vert pbr/pbr.frag pose/pose.comp resolve/resolve.comp
        stock/stock.vert stock/single_texture.frag stock/dual_texture.frag stock/environment_map.frag
        debug/channel.frag debug/flat.vert debug/flat.frag
        environment/background.vert environment/background.frag
        shadow/caster.vert shadow/caster.frag shadow/catcher.vert shadow/catcher.frag)
    get_filename_component(name ${shader} NAME)
    maquette_add_shader(${name} ${shader})
endforeach()
maquette_add_shader(pbr_core.vert pbr/pbr.vert -DCORE -Os)
maquette_add_shader(pbr_core.frag pbr/pbr.frag -DCORE -Os)

add_custom_target(maquette_shaders DEPENDS ${outputs})
add_dependencies(maquette_library maquette_shaders)
target_include_directories(maquette_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
