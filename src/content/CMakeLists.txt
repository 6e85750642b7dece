find_package(Threads REQUIRED)

target_sources(maquette_library PRIVATE asset_cache.cpp asset_types.cpp content_manager.cpp load_queue.cpp)
target_link_libraries(maquette_library PRIVATE Threads::Threads)
