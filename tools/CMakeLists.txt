add_subdirectory(character)
add_subdirectory(command)
