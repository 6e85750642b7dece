find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

maquette_add_test_library(maquette_image_support SOURCES image_files.cpp LIBRARIES JPEG::JPEG PNG::PNG)
maquette_add_test(image_tests
    SOURCES image_codec_test.cpp plain_png_test.cpp texture_codec_test.cpp
    LIBRARIES maquette::asset maquette_image_support PNG::PNG)
