add_subdirectory(instances)
