find_package(PkgConfig REQUIRED)
find_package(simdjson REQUIRED)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

target_sources(maquette_asset PRIVATE
    chunk_io.cpp
    container.cpp
    container_layout.cpp
    container_writer.cpp)
target_link_libraries(maquette_asset PRIVATE PkgConfig::Isal PkgConfig::Zstd simdjson::simdjson)
