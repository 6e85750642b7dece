target_sources(maquette_math PRIVATE cache_file.cpp exception.cpp executor.cpp file_finder.cpp file_source.cpp
    huge_pages.cpp operating_system.cpp report.cpp)
target_link_libraries(maquette_math PRIVATE PkgConfig::maquette_utf8proc TBB::tbb Threads::Threads)
