find_package(nlohmann_json REQUIRED)

add_executable(observe observe.cpp)
target_link_libraries(observe PRIVATE acklab_analysis nlohmann_json::nlohmann_json)
