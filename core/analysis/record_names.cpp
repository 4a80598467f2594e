#include "core/analysis/record_names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/batch/events.hpp"
#include "core/lake/events.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::analysis {
namespace {

constexpr auto first_batch_kind = static_cast<std::uint8_t>(batch::Event::order_arrived);
constexpr auto first_lake_kind = static_cast<std::uint8_t>(lake::Event::file_written);

static_assert(first_batch_kind + batch::event_names.size() ==
              static_cast<std::size_t>(batch::Event::try_finished) + 1);
static_assert(first_lake_kind + lake::event_names.size() ==
              static_cast<std::size_t>(lake::Event::version_absent) + 1);

template <typename Event>
std::optional<sim::Record> kind_among(std::span<const std::string_view> names, Event first,
                                      std::string_view kind) {
  const auto found = std::ranges::find(names, kind);
  if (found == names.end()) return std::nullopt;
  return sim::Record{.kind = static_cast<Event>(static_cast<int>(first) + (found - names.begin()))};
}

}  // namespace

std::optional<scenario::Lab> lab_of(const sim::Record& record) {
  if (record.kind.number() < sim::first_lab_event) return std::nullopt;
  if (record.kind.number() < first_batch_kind) return scenario::Lab::messaging;
  return record.kind.number() < first_lake_kind ? scenario::Lab::batch : scenario::Lab::lake;
}

bool is_of_data_lab(const sim::Record& record) {
  return record.kind.number() >= first_batch_kind;
}

std::string_view kind_name(const sim::Record& record) {
  const std::size_t number = record.kind.number();
  if (number >= first_lake_kind) return lake::event_names.at(number - first_lake_kind);
  if (number >= first_batch_kind) return batch::event_names.at(number - first_batch_kind);
  return messaging::kind_name(record);
}

std::optional<sim::Record> record_named(scenario::Lab lab, std::string_view kind,
                                        std::string_view detail) {
  const std::optional<sim::Record> record = messaging::record_named(kind, detail);
  if (lab == scenario::Lab::messaging || (record && !lab_of(*record))) return record;
  if (lab == scenario::Lab::batch)
    return kind_among(batch::event_names, batch::Event::order_arrived, kind);
  return kind_among(lake::event_names, lake::Event::file_written, kind);
}

std::string spell(const messaging::Topology& topology, sim::RecordId id,
                  const sim::Record& record) {
  constexpr std::int64_t micros_per_second = 1'000'000;
  const sim::Roster& roster = topology.cast.roster;
  const std::int64_t micros = record.time.since_start.micros;
  std::string line = fmt::format("#{} {}.{:06} {}", id.value, micros / micros_per_second,
                                 micros % micros_per_second, kind_name(record));
  const auto add = [&](std::string_view label, const auto& value) {
    line += fmt::format(" {}{}", label, value);
  };
  if (!messaging::detail_name(record).empty()) add("", messaging::detail_name(record));
  if (record.subject) {
    const sim::Noun noun = scenario::noun_of(topology.lab());
    add(fmt::format("{}=", noun == sim::Noun::none ? "subject" : scenario::key_of(noun)),
        scenario::subject_words(noun, record.subject));
  }
  if (record.node) add("node=", roster[record.node].name);
  if (record.peer) add("peer=", roster[record.peer].name);
  if (record.place) {
    const messaging::Place& place = topology[record.place];
    add("place=", place.name);
    if (place.kind == messaging::PlaceKind::log) {
      line += fmt::format("-{}@{}", place.partition, roster[place.host].name);
    }
  }
  if (record.item != 0) add("item=", record.item);
  if (record.value != 0) add("value=", record.value);
  if (record.trigger) add("after=#", record.trigger.value);
  if (record.reason) add("because=#", record.reason.value);
  return line;
}

}  // namespace acklab::analysis
