#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/gui/files/folder.hpp"
#include "app/gui/look/canvas.hpp"

namespace acklab::gui {

struct FileRequest {
  enum class Purpose : bool { open, save };

  Purpose purpose{};
  std::vector<std::string> endings;  // at least one: ".toml"
  std::string stem;                  // of the name that a save suggests
  std::string folder;                // by default where it was last, or else the working folder
  std::size_t kind = 0;              // which ending a save starts with
};

// Picks a file to open or a name to save under, inside a dialog. The mouse alone is enough.
class FileBrowser {
 public:
  void start(FileRequest request);
  // Returns the path once it is chosen. One to save to has one of the endings, and is either new or
  // was agreed to be replaced.
  std::optional<std::string> draw(const Canvas& canvas, const Rect& area);
  // Among the request's endings: the one that a save lists, suggests and adds.
  std::size_t kind() const { return kind_; }
  void choose_kind(std::size_t kind);

 private:
  bool is_saving() const { return request_.purpose == FileRequest::Purpose::save; }
  void go_to(const std::string& path);
  void draw_path(const Canvas& canvas, Rect row);
  // These return true if the name is to be taken.
  bool draw_entries(const Canvas& canvas, const Rect& area);
  bool draw_name(const Canvas& canvas, Rect row);
  std::optional<std::string> take_name();

  FileRequest request_;
  Folder folder_;
  std::size_t kind_ = 0;
  std::string name_;
  std::string problem_;
  std::string to_replace_;  // an existing file that has been asked about
  bool is_suggested_ = false;
  bool is_new_ = false;  // nothing has been drawn of this folder yet
};

// The browser in a dialog of its own. Draw it in every frame, or inside the dialog that asks.
class FileDialog {
 public:
  void ask(std::string heading, FileRequest request);
  bool is_open() const { return open_; }
  void close() { open_ = false; }
  std::optional<std::string> draw(const Canvas& canvas, const char* id);

 private:
  FileBrowser browser_;
  std::string heading_;
  bool open_ = false;
};

}  // namespace acklab::gui
