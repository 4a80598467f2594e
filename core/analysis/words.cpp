#include "core/analysis/words.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/messaging/names.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/numbers.hpp"

namespace acklab::analysis {
namespace {

using messaging::Event;
using messaging::Problem;
using scenario::BrokerKind;
using sim::Record;
using text::arg;
using text::say;

char to_upper(char letter) {
  return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
}

}  // namespace

std::string number_words(std::int64_t number) {
  return text::grouped(number);
}

std::string count_words(std::uint64_t count) {
  return number_words(static_cast<std::int64_t>(count));
}

std::string clock_words(sim::Instant instant) {
  const std::int64_t millis = instant.since_start.micros / 1000;
  const std::int64_t seconds = millis / 1000;
  const char* key = "window.clock.seconds";
  if (seconds >= 600) key = "window.clock.hours";
  if (seconds >= 86'400) key = "window.clock.days";
  return say(key, arg("all_seconds", seconds), arg("millis", millis % 1000),
             arg("seconds", seconds % 60), arg("minutes", seconds / 60 % 60),
             arg("hours", seconds / 3600 % 24), arg("days", seconds / 86'400));
}

std::string passing_words(sim::Duration length) {
  // Hops nibble at a timeout, so the length is given as roundly as it is meant.
  const std::int64_t grain = sim::milliseconds(length < sim::seconds(10) ? 100 : 1000).micros;
  const sim::Duration round{(length.micros + grain / 2) / grain * grain};
  return say("window.wait.length", arg("length", scenario::format_duration(round)));
}

std::string hash_words(std::uint64_t trace_hash) {
  return fmt::format("{:016x}", trace_hash);
}

std::string so_many(std::string_view table, std::int64_t count) {
  return say(fmt::format("{}.{}", table, count == 1 ? "one" : "many"),
             arg("count", number_words(count)));
}

std::string row_words(const std::vector<store::Cell>& cells) {
  std::vector<std::string> words;
  std::ranges::transform(cells, std::back_inserter(words), store::text_of);
  return scenario::join(words);
}

std::string key_in(scenario::Lab lab, std::string_view key) {
  for (const std::string_view file : {name_of(lab), std::string_view("labs")}) {
    std::string own = fmt::format("{}.instead.{}", file, key);
    if (lab != scenario::Lab::messaging && text::has_phrase(own)) return own;
  }
  return std::string(key);
}

std::string capitalised(std::string words) {
  if (!words.empty()) words.front() = to_upper(words.front());
  return words;
}

std::string in_capitals(std::string words) {
  std::ranges::transform(words, words.begin(), to_upper);
  return words;
}

std::string_view broker_name(BrokerKind broker) {
  return text::phrase(fmt::format("window.broker.{}", scenario::name_of(broker)));
}

std::string_view system_name(const scenario::Scenario& scenario) {
  return scenario.lab == scenario::Lab::messaging
             ? broker_name(scenario.broker)
             : text::phrase(fmt::format("labs.name.{}", name_of(scenario.lab)));
}

std::string promise_list(const std::vector<scenario::Promise>& promises) {
  std::vector<std::string> names;
  names.reserve(promises.size());
  for (const scenario::Promise promise : promises) names.emplace_back(name_of(promise));
  return scenario::join(names);
}

std::string packet_words(scenario::BrokerKind broker, sim::Site site) {
  const std::string_view name = sim::info_of(site).name;
  const std::string own = fmt::format("window.packet.{}.{}", scenario::name_of(broker), name);
  return say(text::has_phrase(own) ? own : fmt::format("window.packet.{}", name));
}

std::string problem_words(scenario::BrokerKind broker, Problem problem) {
  switch (problem) {
    case Problem::publish_timeout:
      return say(fmt::format("window.packet.{}.timeout", scenario::name_of(broker)));
    case Problem::ack_timeout:
      return say("window.problem.timeout", arg("packet", packet_words(broker, sim::Site::ack)));
    case Problem::fetch_timeout:
      return say("window.problem.timeout", arg("packet", packet_words(broker, sim::Site::fetch)));
    case Problem::call_timeout:
      return say("window.problem.timeout", arg("packet", packet_words(broker, sim::Site::call)));
    case Problem::request_timed_out:
      return say("window.packet.kafka.timeout");
    case Problem::network_exception:
      return say("window.problem.network");
    default:
      return std::string(messaging::name_of(problem));
  }
}

std::string cause_words(messaging::Cause cause) {
  const Record removal{.kind = Event::copy_removed, .detail = cause};
  return say(fmt::format("window.cause.{}", messaging::detail_name(removal)));
}

std::string node_name(const messaging::Topology& topology, sim::NodeId node) {
  const sim::Roster& roster = topology.cast.roster;
  const sim::ActorId actor = roster[node].actor;
  return roster.nodes_of(actor).size() == 1 ? roster[actor].name : roster[node].name;
}

}  // namespace acklab::analysis
