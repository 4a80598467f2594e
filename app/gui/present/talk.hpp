#pragma once

#include <cstdint>
#include <vector>

#include "app/gui/present/slides.hpp"
#include "app/gui/session/transport.hpp"

namespace acklab::gui {

// What a presenter's clicker can ask for.
enum class Click : std::uint8_t { next, back, blank, restart };

// Where a presentation has got to. It moves the cursor, and knows nothing of drawing.
class Talk {
 public:
  // There must be a slide. It waits at the one of that position, or else at the last.
  Talk(std::vector<Slide> slides, std::size_t position);

  void obey(Click click, Transport& transport);
  // Call it before each frame is drawn: it ends play at the next stop, and keeps the cursor there.
  void follow(Transport& transport);
  void append(std::vector<Slide> more);

  const std::vector<Slide>& slides() const { return slides_; }
  // While it plays, these are of the slide that it is on its way to.
  std::size_t position() const { return position_; }
  const Slide& slide() const { return slides_[position_]; }
  // The last that it has reached: no caption and no result shows before its time.
  const Slide& reached() const { return slides_[position_ - (is_playing_ ? 1 : 0)]; }

  bool is_playing() const { return is_playing_; }
  bool is_blank() const { return is_blank_; }
  bool is_over() const { return !is_playing_ && position_ + 1 == slides_.size(); }

 private:
  std::vector<Slide> slides_;
  std::size_t position_;
  bool is_playing_ = false;
  bool is_blank_ = false;
};

}  // namespace acklab::gui
