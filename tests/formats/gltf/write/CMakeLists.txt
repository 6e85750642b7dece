maquette_add_test(maquette_glb_writer_tests SOURCES conversion_test.cpp round_trip_test.cpp
    LIBRARIES maquette_model_generator)
