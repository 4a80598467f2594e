#pragma once

#include <string>
#include <vector>

#include "app/gui/look/canvas.hpp"
#include "app/gui/panels/chrome.hpp"
#include "app/gui/session/session.hpp"
#include "app/gui/session/setting_rows.hpp"

namespace acklab::gui {

// Every setting of the explored lane, and the lanes, producers and consumers themselves.
class SettingsDialog {
 public:
  void draw(const Canvas& canvas, Session& session, Chrome& chrome);

 private:
  void draw_pages(const Canvas& canvas, Session& session, Chrome& chrome, Rect area);
  void draw_page(const Canvas& canvas, Session& session, Rect area);
  void draw_found(const Canvas& canvas, Session& session, Rect area) const;
  void add_client(Session& session, scenario::Client client);

  std::weak_ptr<const Comparison> listed_;
  std::vector<SettingGroup> groups_;  // of that run
  std::string page_;                  // a group's id, or empty for the lane itself
  std::string query_;
};

}  // namespace acklab::gui
