find_package(Catch2 3 REQUIRED)
find_package(Threads REQUIRED)

add_executable(setup_tests setup_test.cpp)
target_link_libraries(setup_tests PRIVATE Catch2::Catch2WithMain Threads::Threads)
target_compile_definitions(setup_tests PRIVATE
  ACKLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ACKLAB_ENV="$ENV{CONDA_PREFIX}")
add_test(NAME setup COMMAND setup_tests)
