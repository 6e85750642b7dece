maquette_add_test_library(maquette_cnb_test_support SOURCES cnb_file.cpp LIBRARIES maquette::asset fmt::fmt)
