add_subdirectory(cli)
add_subdirectory(gui)

# The sanitizers must see every block come and go.
add_library(acklab_allocation INTERFACE)
if(NOT ACKLAB_SANITIZE)
  target_sources(acklab_allocation INTERFACE allocation.cpp)
endif()

add_executable(acklab main.cpp)
target_link_libraries(acklab PRIVATE acklab_cli acklab_allocation)

# Scenarios, lessons and fonts are in the program. The copies under share/ are there to be read.
include(GNUInstallDirs)
install(TARGETS acklab RUNTIME_DEPENDENCY_SET libraries)
# The environment is in a cache, which its owner may delete.
if(ACKLAB_INSTALL_LIBRARIES AND DEFINED ENV{CONDA_PREFIX})
  string(REGEX REPLACE "[.+*?()$|]" "[\\0]" environment "$ENV{CONDA_PREFIX}")
  # conda-forge's Dear ImGui is linked to an SDL 2 that opens SDL 3 as it starts.
  find_package(SDL3 QUIET CONFIG)
  if(TARGET SDL3::SDL3-shared)
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET libraries
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/acklab")
  endif()
  install(CODE "if(POLICY CMP0207)\n cmake_policy(SET CMP0207 NEW)\n endif()")
  install(RUNTIME_DEPENDENCY_SET libraries POST_INCLUDE_REGEXES "^${environment}/"
          POST_EXCLUDE_REGEXES "." DESTINATION "${CMAKE_INSTALL_LIBDIR}/acklab")
  # One path for both: to swap it later, CMake would pad it with empty entries, and those make the
  # loader look in the current folder.
  set_target_properties(acklab PROPERTIES BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/acklab;$ENV{CONDA_PREFIX}/lib")
endif()
# A launcher's PATH seldom has the prefix, which is not known until `cmake --install --prefix`.
install(CODE "
  set(bin \"${CMAKE_INSTALL_BINDIR}\")
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY \"\${prefix}\")
  configure_file([[${CMAKE_CURRENT_SOURCE_DIR}/package/acklab.desktop.in]]
                 [[${CMAKE_CURRENT_BINARY_DIR}/acklab.desktop]] @ONLY)")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/acklab.desktop"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES package/acklab.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(DIRECTORY ../scenarios ../assets/lessons ../assets/challenges
        DESTINATION "${CMAKE_INSTALL_DATADIR}/acklab")
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../LICENSE TYPE DOC)
