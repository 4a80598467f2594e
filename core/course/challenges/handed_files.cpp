#include "core/course/challenges/handed_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/scenario/spelling.hpp"

namespace acklab::course {
namespace {

namespace fs = std::filesystem;
using text::arg;
using text::say;

bool has_ending_among(const fs::path& path, std::initializer_list<std::string_view> endings) {
  return std::ranges::count(endings, scenario::lower_case(path.extension().string())) > 0;
}

class Walk {
 public:
  explicit Walk(std::vector<std::string> own_paths) : own_paths_(std::move(own_paths)) {}

  void take_named(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
      scenario::refuse({path.string()}, "scenario.file.unreadable", arg("cause", error.message()));
    }
    if (is_own(path)) return add(path, Grade::ignored, say("challenges.grade.own"));
    if (fs::is_directory(status)) return take_folder(path);
    take_file(path, status);
  }

  std::vector<HandedFile> files() && {
    std::ranges::sort(files_, {}, &HandedFile::path);
    return std::move(files_);
  }

 private:
  bool is_own(const fs::path& path) const {
    std::error_code absent;
    return std::ranges::any_of(
        own_paths_, [&](const std::string& own) { return fs::equivalent(path, own, absent); });
  }

  void add(const fs::path& path, std::optional<Grade> grade = {}, std::string reason = {}) {
    std::error_code unknown;
    const fs::path folder = fs::weakly_canonical(fs::absolute(path).parent_path(), unknown);
    if (!unknown && !seen_.insert(folder / path.filename()).second) return;
    if (files_.size() == most_files_graded) {
      scenario::refuse({path.string()}, "challenges.grade.too_many",
                       arg("limit", most_files_graded));
    }
    files_.push_back({path.string(), grade, std::move(reason)});
  }

  void take_file(const fs::path& path, fs::file_status status) {
    // Browsers and editors add ".txt", and some platforms put a number after the ending.
    const bool may_be_answer =
        scenario::lower_case(path.filename().string()).find(".toml") != std::string::npos ||
        has_ending_among(path, {".txt", ""});
    if (!fs::is_regular_file(status)) {
      add(path, Grade::ignored, say("challenges.grade.not_a_file"));
    } else if (has_ending_among(path, {".zip", ".rar", ".7z", ".gz", ".tar"})) {
      add(path, Grade::unreadable, say("challenges.grade.archive"));
    } else if (may_be_answer) {
      add(path);
    } else {
      add(path, Grade::ignored, say("challenges.grade.other_kind"));
    }
  }

  // A link is not followed: in a student's archive it could lead anywhere.
  void take_folder(const fs::path& folder) {
    std::error_code error;
    bool is_empty = true;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      is_empty = false;
      const std::string name = entry->path().filename().string();
      std::error_code unknown;
      const fs::file_status status = entry->symlink_status(unknown);
      if (name.starts_with('.') || name == "__MACOSX") {
        add(entry->path(), Grade::ignored, say("challenges.grade.system_file"));
      } else if (is_own(entry->path())) {
        add(entry->path(), Grade::ignored, say("challenges.grade.own"));
      } else if (fs::is_directory(status)) {
        take_folder(entry->path());
      } else {
        take_file(entry->path(), status);
      }
    }
    if (error) {
      add(folder, Grade::unreadable,
          say("scenario.file.unreadable", arg("cause", error.message())));
    } else if (is_empty) {
      add(folder, Grade::ignored, say("challenges.grade.empty_folder"));
    }
  }

  std::vector<std::string> own_paths_;
  std::vector<HandedFile> files_;
  std::set<fs::path> seen_;
};

}  // namespace

std::vector<HandedFile> handed_files(const std::vector<std::string>& paths,
                                     const std::vector<std::string>& own_paths) {
  Walk walk(own_paths);
  for (const std::string& path : paths) walk.take_named(path);
  return std::move(walk).files();
}

}  // namespace acklab::course
