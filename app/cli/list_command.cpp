#include <ostream>
#include <utility>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/text_table.hpp"
#include "app/gui/session/library.hpp"

namespace acklab::cli {
namespace {

std::string library_text(const std::vector<gui::LibraryEntry>& library) {
  TextTable table;
  std::string_view topic = library.front().topic;
  for (const gui::LibraryEntry& entry : library) {
    if (std::exchange(topic, entry.topic) != entry.topic) table.add_gap();
    table.add({entry.source.name, entry.title});
  }
  return table.text();
}

}  // namespace

Exit list_command(const Options& options, const Console& console) {
  const std::vector<gui::LibraryEntry> library = gui::read_library();
  console.out << (options.json ? library_json(library) : library_text(library));
  return Exit::done;
}

}  // namespace acklab::cli
