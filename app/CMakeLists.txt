add_subdirectory(cli)
add_subdirectory(gui)

# The sanitizers must see every block come and go.
add_library(acklab_allocation INTERFACE)
if(NOT ACKLAB_SANITIZE)
  target_sources(acklab_allocation INTERFACE allocation.cpp)
endif()

add_executable(acklab main.cpp)
target_link_libraries(acklab PRIVATE acklab_cli acklab_allocation)
