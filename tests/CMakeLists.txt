find_package(Catch2 3 REQUIRED)
find_package(nlohmann_json REQUIRED)

# One test program of every source below tests/FOLDER, linked to the libraries that follow.
function(acklab_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  string(REPLACE "/" "_" name "${folder}_tests")
  add_executable(${name} ${sources})
  acklab_compile_by_folder(${name} ${sources})
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain ${ARGN})
  target_compile_definitions(${name} PRIVATE ACKLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>) # quicker to compile
  add_test(NAME ${folder} COMMAND ${name})
endfunction()

acklab_tests(source)
acklab_tests(core/text acklab_text)
acklab_tests(core/sim acklab_sim)
acklab_tests(core/scenario acklab_scenario)
acklab_tests(core/store acklab_store)
acklab_tests(core/messaging acklab_analysis nlohmann_json::nlohmann_json)
acklab_tests(core/batch acklab_analysis)
acklab_tests(core/lake acklab_analysis)
acklab_tests(core/analysis acklab_analysis)
acklab_tests(core/export acklab_export)
target_sources(core_export_tests PRIVATE core/analysis/random_scenario.cpp)

acklab_tests(core/course acklab_course nlohmann_json::nlohmann_json)

acklab_tests(soak acklab_course)
target_sources(soak_tests PRIVATE core/analysis/random_scenario.cpp)

acklab_tests(app/cli acklab_cli acklab_allocation nlohmann_json::nlohmann_json)

acklab_tests(app/gui acklab_gui)

# The slowest start first, so that the cores finish together.
set_tests_properties(app/gui app/cli core/analysis PROPERTIES COST 100)
