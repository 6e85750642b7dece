maquette_add_test(hdr_test SOURCES hdr_test.cpp LIBRARIES maquette::asset)
