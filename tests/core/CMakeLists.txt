maquette_add_test(core_tests SOURCES core_test.cpp files_test.cpp LIBRARIES maquette::math)
