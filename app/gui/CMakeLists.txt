# ImGui's own package file asks for the Vulkan headers, for a backend that is not used here.
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui.h REQUIRED)
add_library(imgui::imgui UNKNOWN IMPORTED GLOBAL)
set_target_properties(imgui::imgui PROPERTIES
  IMPORTED_LOCATION "${IMGUI_LIBRARY}"
  INTERFACE_INCLUDE_DIRECTORIES "${IMGUI_INCLUDE_DIR}"
  INTERFACE_COMPILE_DEFINITIONS IMGUI_DEFINE_MATH_OPERATORS)

find_library(IMPLOT_LIBRARY implot REQUIRED)
add_library(implot::implot UNKNOWN IMPORTED GLOBAL)
set_target_properties(implot::implot PROPERTIES
  IMPORTED_LOCATION "${IMPLOT_LIBRARY}"
  INTERFACE_LINK_LIBRARIES imgui::imgui)

find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(Threads REQUIRED)

acklab_library(acklab_gui . acklab_course implot::implot glfw OpenGL::GL Threads::Threads)
