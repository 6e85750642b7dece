target_sources(maquette_asset PRIVATE
    array_packer.cpp
    chunk_io.cpp
    compiled_model.cpp
    container.cpp
    container_layout.cpp
    container_writer.cpp
    model_schema2.cpp
    name_table.cpp
    read_cnb.cpp
    stock_effect_rows.cpp
    texture_schema.cpp
    write_cnb.cpp)
target_link_libraries(maquette_asset PRIVATE PkgConfig::maquette_isal PkgConfig::maquette_zstd simdjson::simdjson)
target_sources(maquette_asset PRIVATE clip.cpp model_schema1.cpp model_schema1_parts.cpp)
