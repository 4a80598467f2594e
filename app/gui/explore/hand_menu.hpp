#pragma once

#include <string>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"
#include "core/analysis/timeline/offers.hpp"

namespace acklab::gui {

// The popup that offers what can be done to a packet or a node, each with its spelling in a file.
// Any view opens it by setting Chrome::by_hand.
class HandMenu {
 public:
  void draw(const Canvas& canvas, Session& session, Chrome& chrome);

 private:
  struct Branch {
    std::string words;
    HandTarget target;
  };

  void aim_at(Session& session, const HandTarget& target);
  void list_targets(sim::Instant now);
  bool has_lengths() const;
  float height_in_units() const;

  void draw_heading(const Canvas& canvas, Session& session, Rect row);
  void draw_lengths(const Canvas& canvas, Session& session, Rect row);
  void draw_entries(const Canvas& canvas, Session& session, const Rect& area);

  const Comparison* comparison_ = nullptr;  // only to tell that another has taken its place
  HandTarget target_;
  ImVec2 anchor_;
  bool by_keyboard_ = false;
  bool wants_focus_ = false;
  std::size_t length_ = 1;
  std::string heading_;
  std::vector<analysis::Offer> offers_;
  std::vector<Branch> branches_;
};

// From the first producer, at the cursor.
void send_a_message(Session& session);

}  // namespace acklab::gui
