#include <ostream>

#include "app/cli/input.hpp"
#include "app/cli/json.hpp"
#include "app/cli/report_text.hpp"
#include "app/cli/text_table.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::cli {
namespace {

using text::arg;
using text::say;

constexpr std::size_t widest_key = 44;
constexpr std::size_t widest_value = 28;

std::string origin_words(const scenario::Origin& origin) {
  // The lane of one of the three semantics is written nowhere.
  if (origin.layer == scenario::Layer::lane && origin.where.line == 0) return say("cli.show.lane");
  return say("cli.show.origin." + std::string(name_of(origin.layer)),
             arg("where", origin.where.text()), arg("line", origin.where.line),
             arg("note", origin.note));
}

std::string_view section_of(std::string_view key) {
  const std::size_t dot = key.find('.');
  return key.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string settings_text(const Input& input) {
  TextTable table({.widest_column = widest_key});
  table.add({say("cli.show.setting"), say("cli.show.value"), say("cli.show.from")});
  table.add_rule();
  std::string_view section;
  for (const scenario::SettingValue& setting : input.lane.settings) {
    if (section != section_of(setting.key)) table.add_gap();
    section = section_of(setting.key);
    table.add({setting.key, setting.value.empty() ? "\"\"" : clipped(setting.value, widest_value),
               origin_words(setting.origin)});
  }
  std::vector<std::string> lanes;
  lanes.reserve(input.file.lanes.size());
  for (const scenario::Lane& each : input.file.lanes) lanes.push_back(printable(each.name));
  return table.text() + "\n" + plan_text(input) +
         say("cli.show.lanes", arg("lanes", scenario::join(lanes))) + "\n";
}

}  // namespace

Exit show_command(const Options& options, const Console& console) {
  const Input input = open_input(options, console);
  console.out << (options.json ? settings_json(input.file, input.lane) : settings_text(input));
  return Exit::done;
}

}  // namespace acklab::cli
