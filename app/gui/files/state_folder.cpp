#include "app/gui/files/state_folder.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/gui/files/folder.hpp"
#include "core/export/atomic_file.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::gui {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recent_files = 12;

// The scenario is written last, so a folder that has it is whole.
constexpr auto parts = std::to_array<std::pair<std::string_view, std::string UnsavedWork::*>>({
    {"name", &UnsavedWork::name},
    {"path", &UnsavedWork::path},
    {"original.toml", &UnsavedWork::original},
    {"typed.txt", &UnsavedWork::typed},
    {"scenario.toml", &UnsavedWork::text},
});

// A folder that an earlier release left has none of these.
constexpr const char* folder_part = "folder";
constexpr auto file_parts = std::to_array<std::pair<std::string_view, KeptFiles UnsavedWork::*>>(
    {{"original.files", &UnsavedWork::original_files}, {"scenario.files", &UnsavedWork::files}});

// With no limit on its size, as one may hold several of a scenario's files.
std::optional<std::string> read(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

std::optional<UnsavedWork> read_work(const fs::path& folder) {
  UnsavedWork work;
  for (const auto& [file, field] : parts) {
    std::optional<std::string> content = read(folder / file);
    if (!content) return std::nullopt;
    work.*field = std::move(*content);
  }
  work.folder = read(folder / folder_part).value_or(fs::path(work.path).parent_path().string());
  for (const auto& [file, field] : file_parts) {
    work.*field = KeptFiles::unpack(read(folder / file).value_or(""));
  }
  return work;
}

void need_folder(const std::string& path) {
  if (const std::string cause = make_folder(path); !cause.empty()) {
    throw exports::CannotSave(path, cause);
  }
}

}  // namespace

std::string users_state_folder() {
  const char* given = std::getenv("XDG_STATE_HOME");
  const bool is_usable = given != nullptr && *given == '/';
  return (is_usable ? std::string(given) : home_folder() + "/.local/state") + "/acklab";
}

bool StateFolder::Held::take(const std::string& folder) {
  release();
  lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
    path = folder;
  } else {
    release();
  }
  return !path.empty();
}

void StateFolder::Held::release() {
  if (lock >= 0) close(lock);
  *this = {};
}

void StateFolder::Held::remove() {
  std::error_code ignored;
  if (!path.empty()) fs::remove_all(path, ignored);
  release();
}

StateFolder::StateFolder(std::string path) : path_(std::move(path)) {}

StateFolder::~StateFolder() {
  own_.release();
  left_.release();
}

std::vector<std::string> StateFolder::recent_files() const {
  return scenario::split(read(path_ + "/recent").value_or(""), '\n');
}

void StateFolder::note_recent(const std::string& file) const {
  std::vector<std::string> files = recent_files();
  std::erase(files, file);
  files.insert(files.begin(), file);
  files.resize(std::min(files.size(), most_recent_files));
  need_folder(path_);
  exports::save_file(path_ + "/recent", scenario::join(files, "\n") + "\n");
}

void StateFolder::keep(const std::optional<UnsavedWork>& work) {
  const std::optional<UnsavedWork> before = std::exchange(kept_, std::nullopt);
  if (!work) {
    own_.remove();
    return;
  }
  if (own_.path.empty()) {
    need_folder(path_ + "/unsaved");
    std::string folder = path_ + "/unsaved/XXXXXX";
    if (mkdtemp(folder.data()) == nullptr || !own_.take(folder)) {
      throw exports::CannotSave(folder, std::generic_category().message(errno));
    }
  }
  if (!before || before->folder != work->folder) {
    exports::save_file(fs::path(own_.path) / folder_part, work->folder);
  }
  for (const auto& [file, field] : file_parts) {
    if (before && (*before).*field == (*work).*field) continue;
    exports::save_file(fs::path(own_.path) / file, ((*work).*field).packed());
  }
  for (const auto& [file, field] : parts) {
    if (before && (*before).*field == (*work).*field) continue;
    exports::save_file(fs::path(own_.path) / file, (*work).*field);
  }
  kept_ = work;
}

std::optional<UnsavedWork> StateFolder::claim_left_work() {
  std::vector<std::pair<fs::file_time_type, std::string>> folders;
  for (const FolderEntry& entry : read_folder(path_ + "/unsaved", {}).entries) {
    std::error_code unknown;
    const std::string folder = path_ + "/unsaved/" + entry.name;
    folders.emplace_back(fs::last_write_time(folder, unknown), folder);
  }
  std::ranges::sort(folders, std::greater{});
  for (const auto& [time, folder] : folders) {
    if (!left_.take(folder)) continue;
    if (std::optional<UnsavedWork> work = read_work(folder)) return work;
  }
  left_.release();
  return std::nullopt;
}

void StateFolder::delete_left_work() {
  left_.remove();
}

}  // namespace acklab::gui
