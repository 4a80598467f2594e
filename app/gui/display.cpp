#include "app/gui/display.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "core/export/picture/png_file.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::gui {
namespace {

using text::arg;

[[noreturn]] void fail(std::string_view key) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = text::say(key, arg("cause", cause != nullptr ? cause : ""));
  glfwTerminate();
  throw DisplayError(message + "\n" + text::say("window.error.use_commands"));
}

WindowSize scaled(WindowSize size, double scale) {
  return {static_cast<int>(size.width * scale), static_cast<int>(size.height * scale)};
}

// Wayland tells no window where it is, which leaves the first monitor: the primary one.
GLFWmonitor* monitor_under(int x, int y, WindowSize size) {
  int count = 0;
  GLFWmonitor** list = glfwGetMonitors(&count);
  const std::span monitors(list, static_cast<std::size_t>(count));
  const auto shared_area = [&](GLFWmonitor* monitor) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode == nullptr) return 0;
    return std::max(std::min(x + size.width, left + mode->width) - std::max(x, left), 0) *
           std::max(std::min(y + size.height, top + mode->height) - std::max(y, top), 0);
  };
  return monitors.empty() ? nullptr : *std::ranges::max_element(monitors, {}, shared_area);
}

}  // namespace

Display::Display(WindowSize size, Use use) : size_(size), use_(use) {
  open();
  ImGui::CreateContext();
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init("#version 150");
}

Display::~Display() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Display::open() {
  // Left to itself GLFW tries Wayland first, whose library then prints an error of its own.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) fail("window.error.no_display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  // The projector keeps its picture while the presenter uses another window.
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  window_ = glfwCreateWindow(smallest_window.width, smallest_window.height,
                             text::say("window.name").c_str(), nullptr, nullptr);
  if (window_ == nullptr) fail("window.error.no_opengl");
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  if (use_ == Use::screenshot) return;
  fit_to_screen(size_);
  glfwSetWindowUserPointer(window_, this);
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) static_cast<Display*>(glfwGetWindowUserPointer(window))->dropped_ = *paths;
  });
  glfwShowWindow(window_);
}

// Everything is drawn in proportion to the window, so a dense screen only needs a larger one. Where
// screen coordinates are pixels, GLFW has just scaled the new window by the content scale.
void Display::fit_to_screen(WindowSize asked) const {
  int width = 0;
  glfwGetWindowSize(window_, &width, nullptr);
  const double scale = static_cast<double>(width) / smallest_window.width;
  WindowSize size = scaled(asked, scale);
  WindowSize least = scaled(smallest_window, scale);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    WindowSize screen;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
    for (WindowSize* each : {&size, &least}) {
      each->width = std::min(each->width, std::max(screen.width, smallest_window.width));
      each->height = std::min(each->height, std::max(screen.height, smallest_window.height));
    }
  }
  glfwSetWindowSizeLimits(window_, least.width, least.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowSize(window_, size.width, size.height);
}

bool Display::take_close_request() const {
  const bool is_asked = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return is_asked;
}

std::optional<std::string> Display::take_dropped_file() {
  return std::exchange(dropped_, std::nullopt);
}

void Display::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Display::set_full_screen(bool is_wanted) {
  if (is_wanted == windowed_.has_value()) return;
  if (!is_wanted) {
    const auto [x, y, size] = *std::exchange(windowed_, std::nullopt);
    glfwSetWindowMonitor(window_, nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
    return;
  }
  Placement place;
  glfwGetWindowPos(window_, &place.x, &place.y);
  glfwGetWindowSize(window_, &place.size.width, &place.size.height);
  windowed_ = place;
  GLFWmonitor* monitor = monitor_under(place.x, place.y, place.size);
  // In the mode that it has, so that a projector need not find the signal again.
  if (const GLFWvidmode* mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor)) {
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

void Display::begin_frame() const {
  ImGui_ImplOpenGL3_NewFrame();
  if (use_ == Use::window) {
    ImGui_ImplGlfw_NewFrame();
  } else {
    ImGui::GetIO().DisplaySize = {static_cast<float>(size_.width),
                                  static_cast<float>(size_.height)};
  }
}

void Display::show_frame() const {
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

// Into a buffer of its own, since a window's pixels are undefined where it is hidden or off screen.
void Display::save_frame(const std::string& path) const {
  GLuint frame = 0;
  GLuint colours = 0;
  glGenFramebuffers(1, &frame);
  glGenRenderbuffers(1, &colours);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  glBindRenderbuffer(GL_RENDERBUFFER, colours);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size_.width, size_.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colours);
  const bool is_usable = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());

  std::vector<std::uint8_t> pixels(3 * static_cast<std::size_t>(size_.width * size_.height));
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  glDeleteRenderbuffers(1, &colours);
  glDeleteFramebuffers(1, &frame);
  if (!is_usable) throw DisplayError(text::say("window.error.too_large"));
  exports::save_png(path, pixels, size_.width, exports::FirstRow::bottom);
}

bool Display::take_events() {
  glfwPollEvents();
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty() || ImGui::IsAnyMouseDown() ||
         std::ranges::any_of(ImGui::GetIO().KeysData, &ImGuiKeyData::Down);
}

void Display::sleep_until_event() {
  glfwWaitEvents();
}

void Display::wake() {
  glfwPostEmptyEvent();
}

}  // namespace acklab::gui
