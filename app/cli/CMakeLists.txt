find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

acklab_library(acklab_cli . acklab_gui)
target_link_libraries(acklab_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(acklab_cli PRIVATE ACKLAB_VERSION="${PROJECT_VERSION}")
