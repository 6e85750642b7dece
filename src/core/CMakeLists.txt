target_sources(maquette_math PRIVATE exception.cpp report.cpp)
