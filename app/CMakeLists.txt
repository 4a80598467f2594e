add_subdirectory(cli)
add_subdirectory(gui)

add_executable(acklab main.cpp)
target_link_libraries(acklab PRIVATE acklab_cli)
