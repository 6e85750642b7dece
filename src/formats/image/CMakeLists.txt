find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

target_sources(maquette_asset PRIVATE image_codec.cpp jpeg_decoder.cpp png_codec.cpp)
target_link_libraries(maquette_asset PRIVATE JPEG::JPEG PNG::PNG)
