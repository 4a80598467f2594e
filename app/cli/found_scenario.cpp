#include "app/cli/found_scenario.hpp"

#include <filesystem>
#include <ostream>

#include "app/cli/text_table.hpp"
#include "core/export/atomic_file.hpp"
#include "core/export/scenario_file.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {

void check_may_write_scenario(const std::string& path, const std::string& input_path) {
  if (!scenario::lower_case(path).ends_with(".toml")) {
    scenario::refuse({"--out"}, "search.command.not_toml");
  }
  std::error_code absent;
  if (std::filesystem::equivalent(path, input_path, absent)) {
    throw exports::CannotSave(path, text::phrase("search.command.is_input"));
  }
  if (!std::filesystem::is_directory(std::filesystem::absolute(path).parent_path(), absent)) {
    throw exports::CannotSave(path, text::phrase("search.command.no_folder"));
  }
}

void save_found_scenario(const std::string& path, const std::string& text,
                         const scenario::Lane& lane, const Console& console) {
  exports::save_scenario(path, text, lane.scenario.attachments);
  console.err << printable(text::say(
                     lane.name.empty() ? "search.command.wrote" : "search.command.wrote_lane",
                     text::arg("path", path), text::arg("lane", lane.name)))
              << '\n';
}

}  // namespace acklab::cli
