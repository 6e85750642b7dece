target_sources(maquette_library PRIVATE
    asset_cache.cpp
    asset_types.cpp
    content_manager.cpp
    effect_assets.cpp
    effect_assignment.cpp
    load_queue.cpp
    stored_parameters.cpp)
target_link_libraries(maquette_library PRIVATE Threads::Threads)
