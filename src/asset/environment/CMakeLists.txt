target_sources(maquette_asset PRIVATE environment_data.cpp filter.cpp light_tree.cpp)
