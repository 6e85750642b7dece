# CPack runs this on the staged files, for what Debian wants and a plain install does not.

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)

if(EXISTS ${share}/man/man1/maquette.1)
    execute_process(COMMAND gzip -9 --no-name ${share}/man/man1/maquette.1 COMMAND_ERROR_IS_FATAL ANY)
endif()

# The binaries hold copies of these, whose licences ask that their notices go along.
file(READ ${share}/doc/maquette/LICENSE copyright)
foreach(package fonts-dejavu-core glslang-dev libcli11-dev libimgui-dev libstb-dev spirv-tools)
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(READ /usr/share/doc/${package}/copyright notice)
        string(APPEND copyright "\n\n== ${package}, which may be built in ==\n\n${notice}")
    endif()
endforeach()
file(WRITE ${share}/doc/maquette/copyright "${copyright}")
