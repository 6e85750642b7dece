find_path(MAQUETTE_STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

target_sources(maquette_asset PRIVATE
    animated_webp.cpp dds.cpp image_budget.cpp image_codec.cpp jpeg_decoder.cpp model_images.cpp plain_png.cpp
    png_codec.cpp stb_decoder.cpp webp_decoder.cpp)
target_include_directories(maquette_asset SYSTEM PRIVATE ${MAQUETTE_STB_INCLUDE_DIR})
target_link_libraries(maquette_asset PRIVATE JPEG::JPEG PNG::PNG PkgConfig::maquette_isal PkgConfig::maquette_webp)
