find_package(TBB REQUIRED)

target_sources(maquette_math PRIVATE exception.cpp executor.cpp file_finder.cpp file_source.cpp
    operating_system.cpp report.cpp)
target_link_libraries(maquette_math PRIVATE TBB::tbb)
