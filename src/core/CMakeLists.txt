find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

target_sources(maquette_math PRIVATE cache_file.cpp exception.cpp executor.cpp file_finder.cpp file_source.cpp
    huge_pages.cpp operating_system.cpp report.cpp)
target_link_libraries(maquette_math PRIVATE PkgConfig::Utf8proc TBB::tbb)
