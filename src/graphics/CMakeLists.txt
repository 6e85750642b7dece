target_sources(maquette_library PRIVATE
    adapter_choice.cpp
    buffers.cpp
    device_state.cpp
    graphics_device.cpp
    graphics_device_draw.cpp
    index_mirror.cpp
    render_targets.cpp
    state_checks.cpp
    target_binder.cpp
    textures.cpp
    vertex_declaration.cpp
    vertex_types.cpp
    viewport.cpp
    recording/recording_backend.cpp)

if(NOT MAQUETTE_WITH_VULKAN)
    target_sources(maquette_library PRIVATE no_vulkan.cpp)
    return()
endif()

target_link_libraries(maquette_library PRIVATE Vulkan::Vulkan)
target_sources(maquette_library PRIVATE
    vulkan/barriers.cpp
    vulkan/buffer.cpp
    vulkan/check.cpp
    vulkan/context.cpp
    vulkan/conversions.cpp
    vulkan/device.cpp
    vulkan/draw_recorder.cpp
    vulkan/frames.cpp
    vulkan/image.cpp
    vulkan/instance.cpp
    vulkan/memory.cpp
    vulkan/poser.cpp
    vulkan/program.cpp
    vulkan/render_pass.cpp
    vulkan/resolver.cpp
    vulkan/shader_interface.cpp
    vulkan/staging_pool.cpp
    vulkan/swapchain.cpp
    vulkan/upload_queue.cpp
    vulkan/vulkan_backend.cpp)

# Compiled into each of the project's programs that can open a GPU.
if(PROJECT_IS_TOP_LEVEL AND MAQUETTE_SANITIZERS MATCHES "address|leak")
    target_sources(maquette_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/vulkan/leak_checking.cpp>)
endif()
