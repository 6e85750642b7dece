# The studio and the albedo table are computed while building. Their program has its own copy of the filter, so that it
# runs again only when that changes, and is optimised in every kind of build.
set(filter ${PROJECT_SOURCE_DIR}/src/asset/environment)
maquette_add_program(maquette_bake_lighting
    SOURCES albedo_table.cpp bake_lighting.cpp studio.cpp
        ${filter}/environment_data.cpp ${filter}/filter.cpp ${filter}/light_tree.cpp
    LIBRARIES maquette::math fmt::fmt)
target_include_directories(maquette_bake_lighting PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(maquette_bake_lighting PRIVATE -O3)

set(baked ${CMAKE_CURRENT_BINARY_DIR}/baked_lighting.cpp)
add_custom_command(OUTPUT ${baked}
    COMMAND maquette_bake_lighting ${baked}
    DEPENDS maquette_bake_lighting
    COMMENT "Baking the studio and the albedo table")
add_custom_target(maquette_baked_lighting DEPENDS ${baked})
add_dependencies(maquette_library maquette_baked_lighting)

target_sources(maquette_library PRIVATE background.cpp environment.cpp ${baked})
