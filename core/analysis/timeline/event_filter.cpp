#include "core/analysis/timeline/event_filter.hpp"

#include <algorithm>

#include "core/analysis/sequence/data_items.hpp"
#include "core/analysis/timeline/sentence.hpp"
#include "core/scenario/spelling.hpp"

namespace acklab::analysis {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool has_word(std::string_view sentence, std::string_view word) {
  for (auto at = sentence.find(word); at != std::string_view::npos;
       at = sentence.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    const bool runs_back = is_digit(word.front()) && at > 0 && is_digit(sentence[at - 1]);
    const bool runs_on = is_digit(word.back()) && end < sentence.size() && is_digit(sentence[end]);
    if (!runs_back && !runs_on) return true;
  }
  return false;
}

}  // namespace

std::optional<AnomalyKind> anomaly_at(const Run& run, sim::RecordId id) {
  for (const GroupReport& group : run.report.groups) {
    const auto found = std::ranges::lower_bound(group.anomalies, id, {}, &Anomaly::record);
    if (found != group.anomalies.end() && found->record == id) return found->kind;
  }
  return std::nullopt;
}

bool is_trouble(const Run& run, sim::RecordId id) {
  using sim::EngineEvent;
  const sim::Record& record = run.trace[id.value];
  const sim::Code kind = record.kind;
  return kind == EngineEvent::fault_struck || kind == EngineEvent::packet_lost ||
         kind == EngineEvent::node_crashed || kind == EngineEvent::node_paused ||
         kind == EngineEvent::link_cut || kind == messaging::Event::problem ||
         kind == messaging::Event::script_failed || kind == messaging::Event::script_rolled_back ||
         (kind == messaging::Event::handler_ended && record.detail == messaging::Outcome::failed) ||
         anomaly_at(run, id).has_value() || sequence::is_setback(record);
}

bool EventFilter::admits(const Run& run, scenario::BrokerKind broker, sim::RecordId id) const {
  if (message && run.trace[id.value].subject != message) return false;
  if (only_trouble && !is_trouble(run, id)) return false;
  if (words.empty()) return true;
  const std::string sentence = scenario::lower_case(sentence_of(run, broker, id));
  return std::ranges::all_of(words, [&](const auto& word) { return has_word(sentence, word); });
}

std::vector<std::string> words_of(std::string_view query) {
  return scenario::split(scenario::lower_case(query), ' ');
}

}  // namespace acklab::analysis
