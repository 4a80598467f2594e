#pragma once

#include <set>
#include <string>

#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// What the Sequence tab leaves out, and the controls that choose it. It lasts from run to run.
class FilterMenu {
 public:
  // Takes its buttons off the right of the row.
  void draw(const Scene& scene, Rect& row);
  void toggle_message() { only_selected_ = !only_selected_; }

  analysis::sequence::Filter filter_for(const analysis::sequence::Sequence& sequence,
                                        scenario::MessageId selected) const;

 private:
  void draw_popup(const Scene& scene, const Rect& button);
  void draw_lifelines(const Canvas& canvas, const analysis::sequence::Lifelines& lifelines,
                      const Rect& area);
  bool is_changed() const;

  bool only_selected_ = false;
  analysis::sequence::Filter topics_;
  std::set<std::string> hidden_lifelines_;  // by name, since an edit can renumber them
};

}  // namespace acklab::gui
