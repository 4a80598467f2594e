#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "app/gui/window.hpp"

struct GLFWwindow;

namespace acklab::gui {

// Something that the machine could not do. The message is ready to show.
class DisplayError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// All that touches GLFW and OpenGL: a window with an ImGui context of its own.
class Display {
 public:
  enum class Use : bool { window, screenshot };

  // Throws DisplayError.
  Display(WindowSize size, Use use);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  bool take_close_request() const;
  std::optional<std::string> take_dropped_file();
  void set_title(const std::string& title);
  // On the monitor that most of the window is on. It comes back to where it was.
  void set_full_screen(bool is_wanted);

  void begin_frame() const;
  void show_frame() const;
  // Draws the frame that was last built into a PNG. Throws DisplayError.
  void save_frame(const std::string& path) const;

  // Returns true if there is input for the next frame, or a key or button is still down.
  static bool take_events();
  static void sleep_until_event();
  static void wake();  // from any thread

 private:
  struct Placement {
    int x = 0;
    int y = 0;
    WindowSize size;
  };

  void open();
  void fit_to_screen(WindowSize asked) const;

  WindowSize size_;
  Use use_;
  GLFWwindow* window_ = nullptr;
  std::string title_;
  std::optional<Placement> windowed_;  // while it is full screen
  std::optional<std::string> dropped_;
};

}  // namespace acklab::gui
