#pragma once

#include <cstdint>
#include <string>

#include "app/gui/learn/stack.hpp"
#include "app/gui/learn/syllabus.hpp"
#include "app/gui/panels/chrome.hpp"

namespace acklab::gui {

// Where the course begins: how far the learner is, and every lesson, challenge and term.
class FrontPage {
 public:
  // Enter goes on with the course, 1 to 3 choose a list, and Up and Down scroll it.
  void obey_keys(const Syllabus& syllabus, Wishes& wishes);
  void draw(const Canvas& canvas, const Syllabus& syllabus, const Chrome& chrome, Wishes& wishes,
            Rect area);

 private:
  enum class Listing : std::uint8_t { lessons, challenges, glossary };

  void draw_listing(const Canvas& canvas, const Syllabus& syllabus, Wishes& wishes, Rect area);
  void add_welcome(Stack& stack, const Syllabus& syllabus, Wishes& wishes);

  Listing listing_{};
  const course::LessonEntry* next_ = nullptr;  // that the list was last scrolled to
  std::string query_;
  int scroll_steps_ = 0;
};

}  // namespace acklab::gui
