add_executable(floor floor.cpp)
# The yardsticks stay put when the program's own flags change.
target_compile_options(floor PRIVATE -O2)

# ns-3 is Debian's (libns3-dev), so it is looked for outside the environment, and after it.
find_library(NS3_CORE ns3-core PATHS /usr/lib/x86_64-linux-gnu)
if(NS3_CORE)
  add_executable(ns3_model ns3_model.cpp)
  target_compile_options(ns3_model PRIVATE -O2 -idirafter /usr/include)
  target_link_libraries(ns3_model PRIVATE "${NS3_CORE}")
  target_link_options(ns3_model PRIVATE -Wl,--allow-shlib-undefined)
  set_target_properties(ns3_model PROPERTIES EXCLUDE_FROM_ALL ON SKIP_BUILD_RPATH ON)
endif()

add_executable(frames frames.cpp)
target_link_libraries(frames PRIVATE acklab_gui)
