find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

acklab_library(acklab_cli . acklab_export)
target_link_libraries(acklab_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(cli.cpp PROPERTIES
  COMPILE_DEFINITIONS ACKLAB_VERSION="${PROJECT_VERSION}")
