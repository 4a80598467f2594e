#include "core/scenario/reading/stop_reader.hpp"

#include "core/scenario/durations.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/letters.hpp"

namespace acklab::scenario {
namespace {

using text::arg;

void read_stop_moment(const Entry& at, TalkStop& stop) {
  const std::string written(trim(at.text_for(types::free_text())));
  if (same_name(written, "start")) return;
  if (same_name(written, "first-anomaly")) {
    stop.at = StopAt::first_anomaly;
  } else if (same_name(written, "end")) {
    stop.at = StopAt::end;
  } else if (parse_duration(written)) {
    stop.time = sim::Instant{sim::Duration{at.read(types::duration()).number.value_or(0)}};
  } else {
    refuse(at.where, "present.error.at", arg("value", written));
  }
}

void read_stop_place(const Table& table, std::size_t faults, TalkStop& stop) {
  const Entry* at = table.find("at");
  const Entry* fault = table.find("fault");
  if ((at == nullptr) == (fault == nullptr)) refuse(table.where, "present.error.where");
  if (at != nullptr) return read_stop_moment(*at, stop);
  const std::string written = fault->text_for(types::free_text());
  const std::int64_t position = parse_integer(trim(written)).value_or(0);
  if (position < 1 || std::cmp_greater(position, faults)) {
    refuse(fault->where, "present.error.fault", arg("value", written), arg("count", faults));
  }
  stop.at = StopAt::fault;
  stop.fault = static_cast<std::size_t>(position - 1);
}

std::string read_stop_caption(const Table& table) {
  const Entry* entry = table.find("caption");
  std::string caption(entry == nullptr ? "" : trim(entry->text_for(types::free_text())));
  if (caption.empty()) refuse(table.where, "present.error.no_caption");
  if (text::count_letters(caption) > longest_caption) {
    refuse(entry->where, "present.error.long_caption", arg("limit", longest_caption));
  }
  return caption;
}

// An implied lane's name is in the reader's language, so it goes by the value that makes it.
std::string name_for_stops(const Lane& lane) {
  return lane.implied_by ? std::string(lane.implied_by->value) : lane.name;
}

std::optional<std::size_t> read_stop_lane(const Entry& entry, const ScenarioFile& file) {
  const std::string written(trim(entry.text_for(types::free_text())));
  std::vector<std::string> names;
  for (const Lane& lane : file.lanes) {
    if (same_name(name_for_stops(lane), written)) return names.size();
    names.push_back(name_for_stops(lane));
  }
  // A setting may rule an implied lane out, and must not make the file bad by that.
  if (file.lanes.empty() || !file.lanes_left_out.empty()) return std::nullopt;
  const std::int64_t position = parse_integer(written).value_or(0);
  if (position < 1 || position > std::ssize(names)) {
    refuse(entry.where, "present.error.lane", arg("value", written), arg("count", names.size()),
           arg("nearest", nearest(written, names)));
  }
  return static_cast<std::size_t>(position - 1);
}

TalkStop read_stop(const Table& table, const ScenarioFile& file) {
  const Lab lab = file.base.scenario.lab;
  const std::string subject = lab == Lab::batch ? "date" : "message";
  std::vector<std::string> keys{"at", "fault", "caption", "reveal", "lane"};
  if (lab != Lab::lake) keys.push_back(subject);
  table.allow_only(keys);

  TalkStop stop;
  read_stop_place(table, file.base.scenario.faults.size(), stop);
  stop.caption = read_stop_caption(table);
  stop.reveals = table.number("reveal", types::flag()).value_or(0) != 0;
  if (const Entry* lane = table.find("lane")) stop.lane = read_stop_lane(*lane, file);
  // Like a fault, it may name a message that a smaller workload no longer has.
  const ValueType type = lab == Lab::batch ? types::date() : types::number(1, limits::messages);
  if (const auto number = table.number(subject, type)) {
    stop.subject = {static_cast<std::uint32_t>(*number)};
  }
  return stop;
}

}  // namespace

std::vector<TalkStop> read_stops(const std::vector<Table>& tables, const ScenarioFile& file) {
  check_count(tables, "stop", most_stops);
  std::vector<TalkStop> stops;
  stops.reserve(tables.size());
  for (const Table& table : tables) stops.push_back(read_stop(table, file));
  return stops;
}

}  // namespace acklab::scenario
