find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

maquette_add_test(image_tests SOURCES image_codec_test.cpp image_files.cpp
    LIBRARIES maquette::asset JPEG::JPEG PNG::PNG)
