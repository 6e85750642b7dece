find_package(hwy REQUIRED)
find_package(simdjson REQUIRED)

maquette_add_test_library(maquette_math_operations
    SOURCES curve_and_packed_operations.cpp operations.cpp
    LIBRARIES maquette::math fmt::fmt)

maquette_add_test(math_test
    SOURCES batch_test.cpp curve_and_packed_test.cpp geometry_test.cpp transform_test.cpp value_test.cpp
    LIBRARIES maquette_math_operations hwy::hwy rapidcheck)

maquette_add_test(math_corpus_test
    SOURCES corpus_test.cpp
    LIBRARIES maquette_math_operations simdjson::simdjson
    LABEL corpus)
