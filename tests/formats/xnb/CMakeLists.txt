maquette_add_test_library(maquette_xnb_test_support SOURCES xnb_file.cpp LIBRARIES maquette::asset fmt::fmt PkgConfig::maquette_lz4)
maquette_add_test(xnb_test
    SOURCES container_test.cpp model_test.cpp objects_test.cpp
    LIBRARIES maquette_xnb_test_support)

find_package(simdjson REQUIRED)
maquette_add_test(xnb_corpus_test
    SOURCES corpus_test.cpp
    LIBRARIES maquette::asset fmt::fmt simdjson::simdjson
    LABEL corpus)
