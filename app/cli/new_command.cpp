#include <filesystem>
#include <ostream>

#include "app/cli/commands.hpp"
#include "app/cli/json_line.hpp"
#include "core/export/atomic_file.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {

Exit new_command(const Options& options, const Console& console) {
  const auto labs =
      scenario::types::choice({scenario::lab_names.begin(), scenario::lab_names.end()});
  const auto lab =
      static_cast<std::size_t>(options.lab ? read_option("--lab", labs, *options.lab) : 0);
  std::string path = options.file.empty() ? "scenario" : options.file;
  if (!scenario::lower_case(path).ends_with(".toml")) path += ".toml";
  std::error_code unknown;
  if (std::filesystem::exists(path, unknown)) scenario::refuse({path}, "starter.exists");

  exports::save_file(path,
                     text::phrase("starter.text." + std::string(scenario::lab_names.at(lab))));
  console.out << (options.json ? line_of({{"file", path}})
                               : text::say("starter.wrote", text::arg("file", path)) + '\n');
  return Exit::done;
}

}  // namespace acklab::cli
