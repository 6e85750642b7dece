find_package(Vulkan 1.3 REQUIRED)
find_package(SDL2 REQUIRED)
find_package(X11 REQUIRED)

set(outputs)
foreach(shader canvas.vert canvas.frag four_outputs.frag)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
    add_custom_command(OUTPUT ${output}
        COMMAND ${MAQUETTE_GLSLANG} --quiet --target-env vulkan1.1 -x -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        DEPENDS ${shader}
        COMMENT "Compiling shader ${shader}")
    list(APPEND outputs ${output})
endforeach()
add_custom_target(maquette_canvas_shaders DEPENDS ${outputs})
# Linting builds maquette_shaders first, and needs these too.
add_dependencies(maquette_shaders maquette_canvas_shaders)

maquette_add_test_library(maquette_canvas SOURCES canvas.cpp LIBRARIES maquette_gpu_support)
add_dependencies(maquette_canvas maquette_canvas_shaders)
target_include_directories(maquette_canvas PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

maquette_add_test(graphics_test
    SOURCES device_test.cpp buffer_test.cpp texture_test.cpp state_test.cpp vertex_types_test.cpp
    LIBRARIES maquette_canvas rapidcheck Vulkan::Vulkan)
maquette_add_test(driver_test SOURCES driver_test.cpp fake_driver.cpp
    LIBRARIES maquette_canvas Vulkan::Vulkan ${CMAKE_DL_LIBS})
maquette_add_test(window_test SOURCES window_test.cpp fake_driver.cpp
    LIBRARIES maquette_canvas SDL2::SDL2 X11::X11 Vulkan::Vulkan ${CMAKE_DL_LIBS})
maquette_add_test(backend_fault_test SOURCES backend_fault_test.cpp LIBRARIES maquette_gpu_support LABEL slow)
target_compile_definitions(backend_fault_test PRIVATE MAQUETTE_WITH_FX=$<BOOL:${MAQUETTE_WITH_FX}>)
