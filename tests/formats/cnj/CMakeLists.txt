maquette_add_test(maquette_cnj_tests SOURCES compiled_test.cpp read_geometry_test.cpp read_materials_test.cpp read_rig_test.cpp
    LIBRARIES maquette_cnb_test_support)

add_subdirectory(write)
