#include <algorithm>
#include <ranges>
#include <utility>

#include "core/scenario/editing/edits.hpp"
#include "core/scenario/editing/lanes.hpp"
#include "core/scenario/reading/assignments.hpp"
#include "core/scenario/reading/fault_overrides.hpp"
#include "core/scenario/reading/properties.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::scenario {
namespace {

// The two say one thing, and a file may not have them disagree.
constexpr std::string_view ack_mode = "consumer.ack";
constexpr std::string_view auto_commit = "kafka.enable.auto.commit";

// A lane's table, or none for the rest of the file.
using Level = std::optional<Place>;

struct Written {
  Place place;
  std::string key;  // in its table
  const Setting* setting = nullptr;
  Reach reach;
};

bool is_shared_by_lanes(const Setting& setting) {
  const std::string_view name = setting.name;
  return setting.section() == "workload" || setting.section() == "files" || name == "source" ||
         name.ends_with(".name") || name == "title" || name == "description" || name == "seed" ||
         name == "format" || name == "lab";
}

bool are_rivals(const Setting* one, const Setting* other) {
  return std::minmax(one->name, other->name) == std::minmax(ack_mode, auto_commit);
}

std::string spell(const ValueType& type, std::string_view text) {
  text = trim(text);
  const Parsed parsed = parse_value(type, text);
  const std::optional<std::int64_t> integer = parse_integer(text);
  const bool is_plain_integer = integer && std::to_string(*integer) == text;
  switch (type.kind) {
    case ValueKind::flag:
      return parsed.value.text;
    case ValueKind::number:
    case ValueKind::vendor_time:
    case ValueKind::choice:
      return is_plain_integer ? std::string(text) : toml_string(text);
    case ValueKind::choice_set: {
      std::vector<std::string> items = split(parsed.value.text, ',');
      for (std::string& item : items) item = toml_string(item);
      return "[" + join(items) + "]";
    }
    default:
      // A job's SQL keeps its lines.
      const bool is_literal =
          text.find("'''") == std::string_view::npos && std::ranges::all_of(text, [](char letter) {
            return letter == '\n' || letter == '\t' || static_cast<unsigned char>(letter) >= ' ';
          });
      return text.find('\n') != std::string_view::npos && is_literal
                 ? "'''\n" + std::string(text) + "\n'''"
                 : toml_string(text);
  }
}

class SettingsEditor {
 public:
  explicit SettingsEditor(SourceText source, const std::vector<std::string>& overrides = {})
      : text_(std::move(source)),
        resolver_(lab_in(text_.document(), overrides), entry_names(text_.document()), warnings_) {}

  TomlText& text() { return text_; }

  // Wide ones first, as a narrow one wins over them whatever their order.
  std::vector<Assignment> read(const LoadOptions& options) {
    Assignments all = resolver_;
    for (const SourceText& config : options.configs) {
      all.add(Entry{"semantics", {}, Shape::scalar, {"vendor-defaults"}}, {Layer::config});
      read_kafka_config(config, all, warnings_);
    }
    for (const std::string& assignment : options.overrides) {
      if (fault_override(assignment)) continue;
      Entry entry = parse_override(assignment);
      entry.where = text_.document().where;
      all.add(entry, {Layer::command_line});
    }
    std::vector<Assignment> list = all.list();
    std::ranges::stable_sort(list, [](const auto& a, const auto& b) { return outranks(b, a); });
    for (Assignment& assignment : list) assignment.reach = widened(assignment.reach);
    return list;
  }

  Assignment address(std::string_view key) const {
    const auto [reach, name] = resolver_.address_of({std::string(key), text_.document().where}, {});
    return {find_setting(name), widened(reach)};
  }

  std::vector<Level> lanes() {
    text_.make_repeated({}, "lane");
    std::vector<Level> levels;
    while (levels.size() < text_.scope().all("lane").size()) {
      levels.emplace_back(Place{"lane", levels.size()});
    }
    return levels;
  }

  // The lines of that level with a say in the same setting, for any of the same entries.
  std::vector<Written> overlapping(const Level& level, const Assignment& wanted) const {
    std::vector<Written> found;
    const auto look_in = [&](Place place, Reach reach) {
      for (const Pair& pair : text_.scope(place).pairs) {
        const auto address = resolver_.address_of({pair.key}, {.reach = reach});
        const Written written{place, pair.key, find_setting(address.key), widened(address.reach)};
        if (written.setting != nullptr &&
            (written.setting == wanted.setting || are_rivals(written.setting, wanted.setting)) &&
            (covers(wanted.reach, written.reach) || covers(written.reach, wanted.reach))) {
          found.push_back(written);
        }
      }
    };
    look_in(level.value_or(Place{}), {});
    for (const Side side : {Side::producer, Side::consumer}) {
      for (std::size_t index = 0; !level && index < tables_of(side); ++index) {
        look_in({name_of(side), index}, {side, index});
      }
    }
    return found;
  }

  // Rewrites the lines that the assignment overrules. Returns true if a wider one is left.
  bool overrule(const Level& level, const Assignment& wanted) {
    bool wider_is_left = false;
    for (const Written& written : overlapping(level, wanted)) {
      const Pair& pair = *text_.scope(written.place).find(written.key);
      if (written.setting == wanted.setting && covers(wanted.reach, written.reach)) {
        text_.replace(pair, spell(wanted.setting->type, wanted.text));
      } else if (written.setting != wanted.setting &&
                 (!wanted.reach.entry || wanted.reach.entry == written.reach.entry)) {
        reconcile(pair, wanted);
      } else {
        wider_is_left = true;
      }
    }
    return wider_is_left;
  }

  void set(const Level& level, const Assignment& wanted) {
    overrule(level, wanted);
    add(level, wanted, [&](const Written& written) {
      return written.setting == wanted.setting && covers(wanted.reach, written.reach);
    });
  }

  // Writes it for whomever the file says nothing of it.
  void fill_in(const Assignment& wanted) {
    const auto is_rival = [&](const Written& written) {
      return written.setting != wanted.setting && !written.reach.entry;
    };
    if (std::ranges::any_of(overlapping({}, wanted), is_rival)) return;
    add({}, wanted, [](const Written&) { return true; });
  }

  // Returns false if that level has no line for it.
  bool unset(const Level& level, const Assignment& wanted) {
    std::vector<Written> lines = overlapping(level, wanted);
    std::erase_if(lines, [&](const Written& line) { return line.setting != wanted.setting; });
    const auto is_wider = [&](const Written& line) { return !covers(wanted.reach, line.reach); };
    if (!std::ranges::all_of(lines, is_wider)) std::erase_if(lines, is_wider);
    for (const Written& line : lines) {
      text_.erase_pairs(line.place, [&](const Pair& pair) { return pair.key == line.key; });
    }
    return !lines.empty();
  }

 private:
  std::size_t tables_of(Side side) const { return text_.scope().all(name_of(side)).size(); }

  // What reaches the only consumer reaches all of them.
  Reach widened(Reach reach) const {
    if (reach.entry && resolver_.names().of(reach.side).size() == 1) reach.entry.reset();
    return reach;
  }

  // Writes new lines, except for entries that a line which `suffices` already reaches.
  void add(const Level& level, const Assignment& wanted,
           const std::function<bool(const Written&)>& suffices) {
    const auto write = [&](Reach reach, Place place, const std::string& key) {
      const auto says_it = [&](const Written& written) {
        return covers(written.reach, widened(reach)) && suffices(written);
      };
      if (std::ranges::any_of(overlapping(level, wanted), says_it)) return;
      text_.insert(text_.scope(place), key, spell(wanted.setting->type, wanted.text));
    };
    const auto [side, entry] = wanted.reach;
    const std::string name(wanted.setting->name);
    if (side == Side::everyone) {
      write({}, level.value_or(Place{}), name);
      return;
    }
    const std::string own(key_under(name_of(side), name).value_or(name));
    if (level || tables_of(side) == 0) {
      const std::string which = entry ? resolver_.names().of(side)[*entry] + "." : "";
      write(wanted.reach, level.value_or(Place{}), std::string(name_of(side)) + "." + which + own);
      return;
    }
    for (std::size_t index = 0; index < tables_of(side); ++index) {
      if (entry.value_or(index) == index) write({side, index}, {name_of(side), index}, own);
    }
  }

  void reconcile(const Pair& rival, const Assignment& wanted) {
    const auto is_automatic = [](std::string_view value) {
      value = value.substr(std::min(value.find_first_not_of("\"'"), value.size()));
      value = value.substr(0, value.find_first_of("\"'"));
      return same_name(value, "auto") || same_name(value, "true");
    };
    const bool automatic = is_automatic(wanted.text);
    if (automatic == is_automatic(text_.at(rival.value))) return;
    if (wanted.setting->name == ack_mode) {
      text_.replace(rival, automatic ? "true" : "false");
    } else {
      text_.replace(rival, toml_string(automatic ? "auto" : "after"));
    }
  }

  TomlText text_;
  Warnings warnings_;
  Assignments resolver_;
};

}  // namespace

SourceText with_settings(SourceText source, std::string_view lane,
                         const std::vector<std::string>& assignments) {
  SettingsEditor editor(with_fault_settings(std::move(source), assignments));
  const std::vector<Assignment> list = editor.read({assignments});
  const auto is_shared = [](const Assignment& one) { return is_shared_by_lanes(*one.setting); };
  if (!lane.empty() && !std::ranges::all_of(list, is_shared)) write_out_lanes(editor.text());
  const Level own = find_lane(editor.text(), lane);
  for (const Assignment& assignment : list) {
    const bool is_for_all = is_shared(assignment) && editor.overlapping(own, assignment).empty();
    editor.set(is_for_all ? Level{} : own, assignment);
  }
  return editor.text().source();
}

SourceText without_setting(SourceText source, std::string_view lane, std::string_view key) {
  SettingsEditor editor(std::move(source));
  const Assignment wanted = editor.address(key);
  if (wanted.setting == nullptr) editor.read({{std::string(key) + "="}});  // names the nearest
  if (wanted.setting != nullptr && !editor.unset(find_lane(editor.text(), lane), wanted)) {
    editor.unset({}, wanted);
  }
  return editor.text().source();
}

SourceText with_options(SourceText source, const LoadOptions& options) {
  if (options.overrides.empty() && options.configs.empty()) return source;
  SettingsEditor editor(with_fault_settings(std::move(source), options.overrides),
                        options.overrides);
  std::vector<Assignment> list = editor.read(options);
  // A configuration only fills in what the file leaves open, so the narrow go first.
  for (const Assignment& config : std::views::reverse(list)) {
    if (config.origin.layer == Layer::config) editor.fill_in(config);
  }
  std::erase_if(list, [](const Assignment& one) { return one.origin.layer == Layer::config; });
  for (const Assignment& assignment : list) editor.set({}, assignment);

  // Reaching into a lone [lane] respells it, which is worth doing only if it then changes.
  SourceText with_lanes_untouched = editor.text().source();
  const std::vector<Level> lanes = editor.lanes();
  const std::string respelled = editor.text().source().text;
  for (const Assignment& assignment : list) {
    for (const Level& lane : lanes) {
      if (editor.overrule(lane, assignment)) editor.set(lane, assignment);
    }
  }
  if (editor.text().source().text == respelled) return with_lanes_untouched;
  return editor.text().source();
}

}  // namespace acklab::scenario
