#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the file browser asks of the disk. None of it throws.
namespace acklab::gui {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

struct Folder {
  std::string path;                  // absolute
  std::vector<FolderEntry> entries;  // folders first, and nothing hidden
  std::string problem;               // why the list is empty or cut short
};

// Of the files, only those with one of these endings.
Folder read_folder(const std::string& path, const std::vector<std::string>& endings);

// An absolute path, with "~" spelled out. A relative one starts at `folder`.
std::string path_in(const std::string& folder, std::string_view path);
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);
std::string home_folder();
// With "~" for the home folder.
std::string short_path(const std::string& path);

bool has_ending(std::string_view name, std::string_view ending);  // in any case
bool is_folder(const std::string& path);
bool is_file(const std::string& path);
// Returns the cause if it fails.
std::string make_folder(const std::string& path);

// A file name without its ending: "the-ack-that-never-arrived".
std::string file_stem_for(std::string_view title);
// That stem and ending, numbered if need be so that the folder does not have it yet.
std::string unused_name(const std::string& folder, const std::string& stem,
                        const std::string& ending);

}  // namespace acklab::gui
