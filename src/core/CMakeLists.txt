target_sources(maquette_math PRIVATE cache_file.cpp exception.cpp executor.cpp file_finder.cpp file_source.cpp
    report.cpp platform/huge_pages.cpp platform/read_files.cpp platform/switch_files.cpp platform/write_files.cpp)
target_link_libraries(maquette_math PRIVATE PkgConfig::maquette_utf8proc TBB::tbb Threads::Threads)
