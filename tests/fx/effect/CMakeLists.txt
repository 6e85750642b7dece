maquette_add_test(maquette_fx_effect_layer_tests
    SOURCES bombs_test.cpp effect_layer_test.cpp parser_test.cpp
    LIBRARIES maquette::maquette maquette_allocation_counter)
