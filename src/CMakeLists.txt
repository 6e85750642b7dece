find_package(fmt REQUIRED)

maquette_add_library(maquette_math math)
target_link_libraries(maquette_math PRIVATE fmt::fmt)
add_subdirectory(core)
add_subdirectory(math)

maquette_add_library(maquette_asset asset)
target_link_libraries(maquette_asset PUBLIC maquette::math PRIVATE fmt::fmt)
add_subdirectory(asset)
add_subdirectory(formats)
add_subdirectory(animation)
