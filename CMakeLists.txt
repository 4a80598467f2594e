cmake_minimum_required(VERSION 3.25)
project(acklab VERSION 0.1.0 LANGUAGES CXX)

option(ACKLAB_INSTALL_LIBRARIES "Install the conda environment's libraries beside the program" ON)
option(ACKLAB_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(ACKLAB_TESTS "Build the tests too" ON)
option(ACKLAB_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${ACKLAB_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# The build type of `tests/run --sanitize`: quick to compile, with line numbers for stack traces.
set(CMAKE_CXX_FLAGS_SANITIZE "-O0 -g1")

# Without this, CMake pairs the environment's headers with the system's SQLite.
if(DEFINED ENV{CONDA_PREFIX})
  list(PREPEND CMAKE_PREFIX_PATH "$ENV{CONDA_PREFIX}")
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC raises this falsely inside std::string, once it has inlined enough.
  add_compile_options($<$<CONFIG:Release>:-Wno-maybe-uninitialized>)
else()
  # Clang's -Wconversion takes in signs, and its -Wpedantic the __COUNTER__ of others' macros.
  add_compile_options(-Wno-unknown-warning-option -Wno-sign-conversion -Wno-c2y-extensions)
endif()
if(ACKLAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories("${PROJECT_SOURCE_DIR}")

# The sources of a folder compile as one unit, since most of the time would go to reading the same
# headers again. So two files of one folder cannot have private helpers of the same name.
function(acklab_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(NORMAL_PATH folder)
    string(REGEX MATCH "([^/]+)/?$" _ "${folder}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${CMAKE_MATCH_1}")
  endforeach()
endfunction()

# One static library of every source below FOLDER, linked to the libraries that follow.
function(acklab_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(${name} STATIC ${sources})
  acklab_compile_by_folder(${name} ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

include(assets/embed.cmake)
add_subdirectory(core)
add_subdirectory(app)
if(NOT ACKLAB_TESTS)
  return()
endif()

enable_testing()
add_subdirectory(tests)
add_subdirectory(tests/conformance)
# These exercise scripts and measure speed, where the sanitizers have nothing to find.
if(NOT ACKLAB_SANITIZE)
  add_subdirectory(tests/setup)
  add_subdirectory(tests/bench)
endif()
