#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/gui/files/file_browser.hpp"
#include "app/gui/session/library.hpp"
#include "app/gui/session/session.hpp"
#include "core/text/language.hpp"

namespace acklab::gui {

// Finds and opens a scenario: a bundled one, a recent one, or any file.
class LibraryDialog {
 public:
  void draw(const Canvas& canvas, Session& session, bool& open);

 private:
  enum class Page : std::uint8_t { gallery, recent, files };

  // Each of these returns true once it has opened something.
  bool draw_pages(const Canvas& canvas, Session& session, Rect area);
  bool draw_gallery(const Canvas& canvas, Session& session, Rect area);
  bool draw_recent(const Canvas& canvas, Session& session, Rect area) const;
  // Returns the entry that was clicked.
  const LibraryEntry* draw_cards(const Canvas& canvas, const Rect& area,
                                 const std::vector<const LibraryEntry*>& found, bool follow) const;

  std::vector<LibraryEntry> library_;  // read when it is first opened
  std::optional<text::Language> read_in_;
  std::vector<std::string> recent_;
  FileBrowser browser_;
  Page page_{};
  std::string topic_;  // empty for all
  std::string query_;
  std::size_t marked_ = 0;  // among those found; Enter opens it
  bool is_fresh_ = false;   // the gallery has just come into view
};

}  // namespace acklab::gui
