// Part of the project's own programs under LeakSanitizer, and never of the library.

// NOLINTBEGIN(readability-identifier-naming): the C library and the sanitizer chose these names.

/// Drivers and window libraries keep caches in their globals. Once they are unloaded, those caches look like leaks from
/// an unknown module, which no suppression can name. So nothing is unloaded.
extern "C" int dlclose(void* /*library*/) { return 0; }

/// The validation layer never frees its record of a command buffer, and lavapipe loses some of the shader variants that
/// it compiles with LLVM. A Vulkan object that we leak ourselves is still found: the layer reports it.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libVkLayer_khronos_validation.so\nleak:libvulkan_lvp.so\nleak:libLLVM\n";
}

/// A run that leaks nothing else prints nothing.
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }

// NOLINTEND(readability-identifier-naming)
