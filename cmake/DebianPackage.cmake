# CPack's .deb: one package of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Maquette maintainers <maintainers@maquette.invalid>" CACHE STRING
    "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C++ library and command that load, animate and draw 3D models")
set(CPACK_PACKAGE_DESCRIPTION "Maquette has XNA's model API, reads glTF 2.0, XNB, CNB and CNJ files, and draws
through Vulkan. This package has the libraries, their headers and CMake files,
the programs and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FinishDebianTree.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)

# dpkg-shlibdeps adds the shared libraries that the package's own binaries load.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(depends "")
if(BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
else()
    # A program that links the static libraries links all that they do.
    set(depends ${MAQUETTE_DEBIAN_PACKAGES})
endif()
if(MAQUETTE_WITH_VULKAN)
    # For vulkan_surface.hpp.
    list(APPEND depends libvulkan-dev)
    # The Vulkan loader opens a driver and the layers at run time, so dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libsdl2-dev, vulkan-validationlayers")
endif()
list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
