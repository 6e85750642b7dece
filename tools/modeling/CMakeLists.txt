find_package(fmt REQUIRED)

# What the generators of the project's own models share.
add_library(maquette_modeling STATIC glb_builder.cpp surface.cpp)
maquette_configure_target(maquette_modeling)
target_include_directories(maquette_modeling PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(maquette_modeling PUBLIC maquette::asset fmt::fmt)
