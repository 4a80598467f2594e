#include "app/gui/window.hpp"

#include <GLFW/glfw3.h>

namespace acklab::gui {

int open_window(const WindowOptions& /*options*/) {
  if (glfwInit() == GLFW_FALSE) return 2;
  glfwTerminate();
  return 0;
}

}  // namespace acklab::gui
