find_package(fmt REQUIRED)

add_library(maquette_tool_platform STATIC file_stamp.cpp process.cpp shared_log.cpp signals.cpp)
maquette_configure_target(maquette_tool_platform)
maquette_use_precompiled_header(maquette_tool_platform maquette_standard_headers)
target_include_directories(maquette_tool_platform PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(maquette_tool_platform PRIVATE maquette::math fmt::fmt)
