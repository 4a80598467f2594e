#include "core/course/challenges/library.hpp"

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>

#include "core/course/challenges/assessment.hpp"
#include "core/course/reading.hpp"
#include "core/scenario/library.hpp"
#include "core/scenario/no_folder.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/embedded_file.hpp"

namespace acklab::embedded {
std::span<const text::EmbeddedFile> challenges();
}

namespace acklab::course {
namespace {

namespace fs = std::filesystem;
using text::arg;

struct Placed {
  std::int64_t position = scenario::int32_max;
  ChallengeEntry entry;
};

Placed skim(const std::string& path, const auto& read) {
  Placed placed{.entry = {.name = fs::path(path).stem().string()}};
  try {
    placed.entry.source = read();
    scenario::Table root = parse_course_document(placed.entry.source);
    placed.position = root.number("position", scenario::types::number(0, scenario::int32_max))
                          .value_or(placed.position);
    placed.entry.title = take_needed_text(root, "title");
  } catch (const scenario::BadInput& error) {
    placed.entry.problem = error.what();
  }
  return placed;
}

// The .toml files under FOLDER/challenges, sorted.
std::vector<std::string> challenge_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  const std::optional<fs::path> home = subfolder_named(folder, "challenges");
  if (!home) return paths;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(*home, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (scenario::same_name(path.extension().string(), ".toml")) {
      paths.push_back(path.string());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

void add_in_order(std::vector<Placed> more, std::vector<ChallengeEntry>& entries) {
  std::ranges::stable_sort(more, {}, &Placed::position);
  for (Placed& placed : more) {
    const auto same = std::ranges::find_if(entries, [&](const ChallengeEntry& entry) {
      return scenario::same_name(entry.name, placed.entry.name);
    });
    (same == entries.end() ? entries.emplace_back() : *same) = std::move(placed.entry);
  }
}

}  // namespace

std::vector<ChallengeEntry> list_challenges(const std::vector<std::string>& folders) {
  std::vector<ChallengeEntry> entries;
  std::vector<Placed> bundled;
  for (const text::EmbeddedFile& file : embedded::challenges()) {
    const std::string path(file.path);
    bundled.push_back(skim(path, [&] {
      return scenario::SourceText{path, std::string(file.content),
                                  std::string(scenario::no_folder)};
    }));
    bundled.back().entry.is_bundled = true;
  }
  add_in_order(std::move(bundled), entries);
  for (const std::string& folder : folders) {
    std::vector<Placed> own;
    for (const std::string& path : challenge_files_in(folder)) {
      own.push_back(skim(path, [&] { return scenario::read_source(path); }));
    }
    add_in_order(std::move(own), entries);
  }
  return entries;
}

Challenge open_challenge(const std::string& path_or_name, const std::vector<std::string>& folders) {
  std::error_code unknown;
  if (fs::is_regular_file(path_or_name, unknown)) {
    return read_challenge(scenario::read_source(path_or_name));
  }
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder, unknown)) scenario::refuse({folder}, "challenges.no_folder");
  }
  std::vector<std::string> names;
  for (const ChallengeEntry& entry : list_challenges(folders)) {
    names.push_back(entry.name);
    if (!scenario::same_name(entry.name, path_or_name)) continue;
    if (!entry.problem.empty()) throw scenario::BadInput(entry.problem);
    return read_challenge(entry.source);
  }
  scenario::refuse({path_or_name}, "challenges.unknown", arg("names", scenario::join(names)));
}

std::vector<std::string> check_challenge(const Challenge& challenge) {
  const scenario::Location where{challenge.name};
  const Assessment starter = assess(challenge, first_attempt(challenge));
  if (!starter.refusal.empty()) return {starter.refusal};
  if (starter.has_passed()) return {remark(where, "challenges.check.starter_passes")};
  const Breach& breach = starter.findings[*starter.first_unmet()].breach;
  if (!breach.report) return {where.text() + ": " + breach_words(challenge, 0, breach)};
  return {};
}

}  // namespace acklab::course
