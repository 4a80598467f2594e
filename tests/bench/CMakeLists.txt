add_executable(floor floor.cpp)
# The yardstick stays put when the program's own flags change.
target_compile_options(floor PRIVATE -O2)

add_executable(frames frames.cpp)
target_link_libraries(frames PRIVATE acklab_gui)
