find_package(simdjson REQUIRED)

maquette_add_test(math_test
    SOURCES geometry_test.cpp transform_test.cpp value_test.cpp
    LIBRARIES maquette::math rapidcheck)

maquette_add_test(math_corpus_test
    SOURCES corpus_test.cpp operations.cpp
    LIBRARIES maquette::math simdjson::simdjson
    LABEL corpus)
