target_sources(maquette_asset PRIVATE environment_cache.cpp load_environment.cpp radiance.cpp)
