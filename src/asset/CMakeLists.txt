target_sources(maquette_asset PRIVATE geometry_data.cpp)
