target_sources(maquette_asset PRIVATE json_tags.cpp json_text.cpp json_value.cpp)
target_link_libraries(maquette_asset PRIVATE simdjson::simdjson)
