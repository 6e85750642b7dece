# What `cmake --install` copies. No installed file names the prefix, so the whole tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_target_property(library_type maquette_math TYPE)

# Lets a target that is installed in `folder` find the shared libraries wherever the tree is.
function(maquette_set_install_rpath target folder)
    if(library_type STREQUAL "SHARED_LIBRARY")
        cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE libraries)
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${libraries}")
    endif()
endfunction()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/maquette)
foreach(target maquette_math maquette_asset maquette_library)
    get_target_property(name ${target} EXPORT_NAME)
    maquette_set_install_rpath(${target} "${CMAKE_INSTALL_FULL_LIBDIR}")
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE maquette:: FILE ${name}-targets.cmake DESTINATION ${package_folder})
endforeach()
install(DIRECTORY include/maquette TYPE INCLUDE)

set(generated ${PROJECT_BINARY_DIR}/package_files)
configure_file(cmake/maquette-config.cmake.in ${generated}/maquette-config.cmake @ONLY)
write_basic_package_version_file(${generated}/maquette-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/Dependencies.cmake ${generated}/maquette-config.cmake ${generated}/maquette-config-version.cmake
    DESTINATION ${package_folder})

# Not CMAKE_INSTALL_DOCDIR, which is named after the parent project if there is one.
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/maquette)
install(FILES LICENSE README.md DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents} PATTERN CMakeLists.txt EXCLUDE)

# `maquette view` looks for the viewer beside itself.
foreach(target maquette_command maquette_viewer)
    if(TARGET ${target})
        maquette_set_install_rpath(${target} "${CMAKE_INSTALL_FULL_BINDIR}")
        install(TARGETS ${target})
    endif()
endforeach()

if(MAQUETTE_BUILD_TOOLS)
    install(FILES ${PROJECT_BINARY_DIR}/maquette.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${PROJECT_BINARY_DIR}/maquette.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME maquette)

    # A model to try.
    add_custom_command(OUTPUT ${generated}/character.glb
        COMMAND maquette_character ${generated}/character.glb
        DEPENDS maquette_character
        COMMENT "Generating the character" VERBATIM)
    add_custom_target(maquette_sample ALL DEPENDS ${generated}/character.glb)
    install(FILES ${generated}/character.glb DESTINATION ${CMAKE_INSTALL_DATADIR}/maquette)
endif()
