#include "app/gui/present/talk.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace acklab::gui {

Talk::Talk(std::vector<Slide> slides, std::size_t position)
    : slides_(std::move(slides)), position_(std::min(position, slides_.size() - 1)) {}

void Talk::obey(Click click, Transport& transport) {
  if (is_blank_ || click == Click::blank) {
    // Any button brings the picture back, and does no more: nobody saw where it was.
    is_blank_ = !is_blank_;
  } else if (click == Click::next) {
    const bool moves_on = !is_playing_ && !is_over();
    if (moves_on) ++position_;
    is_playing_ = moves_on;
  } else {
    position_ = click == Click::restart || position_ == 0 ? 0 : position_ - 1;
    is_playing_ = false;
  }
  follow(transport);
}

void Talk::follow(Transport& transport) {
  is_playing_ = is_playing_ && transport.now() < slide().at;
  if (!is_playing_) transport.seek(slide().at);
  if (is_playing_ && !is_blank_) {
    transport.play();
  } else {
    transport.pause();
  }
}

void Talk::append(std::vector<Slide> more) {
  std::ranges::move(more, std::back_inserter(slides_));
}

}  // namespace acklab::gui
