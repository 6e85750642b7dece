find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET GLOBAL libwebp)

target_sources(maquette_asset PRIVATE image_codec.cpp jpeg_decoder.cpp png_codec.cpp webp_decoder.cpp)
target_link_libraries(maquette_asset PRIVATE JPEG::JPEG PNG::PNG PkgConfig::WebP)
