add_subdirectory(character)
add_subdirectory(command)
add_subdirectory(gallery)
add_subdirectory(modeling)
