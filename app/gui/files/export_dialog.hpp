#pragma once

#include <memory>
#include <string>

#include "app/gui/files/file_browser.hpp"
#include "app/gui/sequence/sequence_panel.hpp"
#include "core/export/export.hpp"

namespace acklab::gui {

// Saves a lane as a picture, a Mermaid diagram, a table, a page or a run file, on another thread.
class ExportDialog {
 public:
  ExportDialog();
  ExportDialog(const ExportDialog&) = delete;
  ExportDialog& operator=(const ExportDialog&) = delete;
  ~ExportDialog();  // waits for a file that is being written

  // A diagram leaves out what `panel` does.
  void draw(const Canvas& canvas, Session& session, Chrome& chrome, const SequencePanel& panel);

 private:
  enum class Scope : std::uint8_t { whole, message, in_view };
  struct Work;

  void begin(const Session& session, const Chrome& chrome);
  void start_browser(const Session& session);
  void draw_kinds(const Canvas& canvas, Rect& area);
  void draw_lanes(const Canvas& canvas, const Runs& runs, const Rect& box);
  void draw_choices(const Canvas& canvas, const Session& session, const Chrome& chrome, Rect row);
  exports::Request request_for(std::string path, const Session& session,
                               const SequencePanel& panel) const;
  void take_result(Session& session, bool is_open);

  FileBrowser browser_;
  bool was_open_ = false;
  std::size_t lane_ = 0;          // among Runs::alone
  bool takes_all_lanes_ = false;  // on a page
  Scope scope_ = Scope::whole;
  Theme theme_ = Theme::light;
  std::string notice_;
  bool has_failed_ = false;
  std::unique_ptr<Work> work_;
};

}  // namespace acklab::gui
