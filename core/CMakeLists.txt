find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Arrow REQUIRED)
find_package(Parquet REQUIRED)

acklab_library(acklab_text text fmt::fmt tomlplusplus::tomlplusplus)
acklab_library(acklab_sim sim)
acklab_library(acklab_scenario scenario acklab_sim acklab_text)
target_link_libraries(acklab_scenario PRIVATE Arrow::arrow_shared)
acklab_library(acklab_store store acklab_sim fmt::fmt SQLite3::SQLite3)
acklab_library(acklab_messaging messaging acklab_scenario acklab_store ZLIB::ZLIB)
acklab_library(acklab_batch batch acklab_scenario acklab_store)
acklab_library(acklab_lake lake acklab_scenario)
target_link_libraries(acklab_lake PRIVATE Parquet::parquet_shared Arrow::arrow_shared)
acklab_library(acklab_analysis analysis acklab_messaging acklab_batch acklab_lake Threads::Threads)
acklab_library(acklab_export export acklab_analysis)
target_link_libraries(acklab_export PRIVATE PNG::PNG nlohmann_json::nlohmann_json)
set_source_files_properties(export/run_file/tables.cpp PROPERTIES
  COMPILE_DEFINITIONS ACKLAB_VERSION="${PROJECT_VERSION}")

set(catalogue_folder "${PROJECT_SOURCE_DIR}/assets/text")
file(GLOB_RECURSE catalogues CONFIGURE_DEPENDS "${catalogue_folder}/*.toml")
acklab_embed(acklab_text catalogues "${catalogue_folder}" ${catalogues})

set(scenario_folder "${PROJECT_SOURCE_DIR}/scenarios")
file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS "${scenario_folder}/*.toml")
acklab_embed(acklab_scenario scenarios "${scenario_folder}" ${scenarios})

find_path(ACKLAB_FONT_FOLDER IBMPlexSans-Regular.ttf PATH_SUFFIXES fonts REQUIRED
          PATHS ${CMAKE_PREFIX_PATH} NO_CMAKE_FIND_ROOT_PATH)
set(fonts IBMPlexSans-Regular.ttf IBMPlexSans-Medium.ttf IBMPlexSans-SemiBold.ttf
          SourceCodePro-Regular.ttf)
list(TRANSFORM fonts PREPEND "${ACKLAB_FONT_FOLDER}/")
acklab_embed(acklab_export fonts "${ACKLAB_FONT_FOLDER}" ${fonts})
