#pragma once

#include <string>

#include "app/gui/handler/script_state.hpp"
#include "app/gui/stage/scene.hpp"

namespace acklab::gui {

// A consumer's handler as Lua: to edit, and to follow line by line.
class HandlerPanel {
 public:
  void draw(const Scene& scene, const Rect& area);

 private:
  scenario::GroupId group_shown(const Scene& scene);
  void draw_parts(const Scene& scene, Rect area);
  void draw_picker(const Scene& scene, const Rect& box);
  void draw_editor(const Scene& scene, Rect area, scenario::GroupId group,
                   const ScriptState& state);
  void draw_side(const Scene& scene, Rect area, scenario::GroupId group, const ScriptState& state);
  void draw_invitation(const Scene& scene, Rect area, scenario::GroupId group);
  void apply(Session& session, scenario::GroupId group);

  std::string running_;  // the code of the run on show
  std::string typed_;
  std::string applied_;   // the last that was sent to be run
  std::string instance_;  // by name; empty for whichever has moved last
  std::int64_t revealed_line_ = 0;
  bool shows_reference_ = false;
  bool wants_keyboard_ = false;
};

}  // namespace acklab::gui
