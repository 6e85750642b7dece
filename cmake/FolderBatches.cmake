# With MAQUETTE_BATCH_FOLDERS, a target's sources in one folder are compiled as one. Most of the time of a lint or a
# sanitizer build goes on headers, which this reads once a folder.

function(maquette_batch_target target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
        cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} is_generated)
        if(is_generated)
            continue()
        endif()
        # Highway compiles such a file by including it again for each instruction set.
        file(STRINGS ${source} includes_itself REGEX "foreach_target\\.h")
        if(includes_itself)
            continue()
        endif()
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} folder)
        # Clang's analyser follows the code of included sources only if the including file has this word in its name.
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # A type that a header declares may hold one that is private to its source, which is now an included file.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

if(MAQUETTE_BATCH_FOLDERS)
    get_property(targets GLOBAL PROPERTY MAQUETTE_TARGETS)
    foreach(target IN LISTS targets)
        maquette_batch_target(${target})
    endforeach()
    # clang-tidy looks for its settings above the batch, which is in the build folder.
    configure_file(${PROJECT_SOURCE_DIR}/tests/.clang-tidy ${PROJECT_BINARY_DIR}/tests/.clang-tidy COPYONLY)
endif()
