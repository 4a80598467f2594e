#include "core/analysis/explain/chain.hpp"

#include <tuple>

#include <fmt/args.h>

#include "core/analysis/timeline/sentence.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {

using messaging::PlaceKind;
using scenario::HandlerKind;
using sim::Record;
using sim::RecordId;
using text::arg;
using text::say;

void Chain::tell(RecordId record, std::string_view key, Fields fields) {
  if (!record || has_told(record)) return;
  tell_lazily(record, key, [this, record, key = std::string(key), kept = std::vector(fields)] {
    return fill(record, key, kept);
  });
}

void Chain::tell_lazily(RecordId record, std::string_view key, std::function<std::string()> word) {
  if (record) told_.insert({record, {std::string(key), std::move(word)}});
}

void Chain::conclude(std::string_view key, Fields fields) {
  const bool is_own = evidence_[question_.record].subject == question_.message;
  conclusion_ = sentence(is_own ? question_.record : RecordId{}, key, fields);
}

std::string Chain::name_of(sim::NodeId node) const {
  return node ? node_words(evidence_.topology(), node) : "";
}

std::string Chain::whereabouts(const Record& record) const {
  if (!record.place) return {};
  const messaging::Place& place = evidence_.topology()[record.place];
  if (place.kind != PlaceKind::log) return say("explain.where.place", arg("place", place.name));
  const bool is_one_of_many =
      std::ranges::any_of(evidence_.topology().places, [&](const messaging::Place& other) {
        return other.kind == PlaceKind::log && (other.partition > 0 || other.name != place.name);
      });
  return say(is_one_of_many ? "explain.where.partition" : "explain.where.offset",
             arg("offset", record.value), arg("place", place.name),
             arg("partition", place.partition));
}

std::string Chain::done_by(const Record& record) const {
  scenario::GroupId group = evidence_.topology().group_of(record.node);
  if (!group) group = evidence_.topology().group_of(record.peer);
  if (!group || record.kind != messaging::Event::effect) group = question_.group;
  switch (evidence_.scenario().consumers[group.value].handler) {
    case HandlerKind::overwrite:
      return say("explain.done.written");
    case HandlerKind::balance:
      return say("explain.done.applied");
    case HandlerKind::notify:
      return say("explain.done.mailed");
    case HandlerKind::forward:
      return say("explain.done.forwarded");
    default:
      return say("explain.done.charged");
  }
}

std::string Chain::sentence(RecordId id, std::string_view key, Fields fields) const {
  return fill(id, key, fields);
}

std::string Chain::fill(RecordId id, std::string_view key, std::span<const Field> fields) const {
  const Record& record = evidence_[id];
  const scenario::BrokerKind broker = evidence_.scenario().broker;
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  const auto add = [&](const char* name, const std::string& value) {
    const bool is_passed = std::ranges::any_of(
        fields, [&](const Field& field) { return std::string_view(field.name) == name; });
    if (!is_passed) store.push_back(fmt::arg(name, value));
  };
  for (const Field& field : fields) store.push_back(fmt::arg(field.name, field.value));
  add("message", std::to_string((record.subject ? record.subject : question_.message).value));
  add("node", name_of(record.node));
  add("peer", name_of(record.peer));
  add("place", record.place ? evidence_.topology()[record.place].name : "");
  add("where", whereabouts(record));
  add("ack", packet_words(broker, broker == scenario::BrokerKind::none ? sim::Site::publish_ack
                                                                       : sim::Site::ack));
  add("done", done_by(record));
  // A setting's name may open a sentence, and keeps its spelling.
  const std::string filled = text::fill(key, store);
  return text::phrase(key).starts_with('{') ? capitalised(filled) : filled;
}

std::vector<Step> Chain::steps() const {
  const auto likeness = [this](RecordId id, const Told& told) {
    const Record& record = evidence_[id];
    return std::tuple(std::string_view(told.key), record.subject,
                      record.subject ? sim::NodeId{} : record.node,
                      record.subject ? sim::NodeId{} : record.peer, record.detail.number());
  };
  struct Likes {
    std::int64_t count = 0;
    std::optional<std::size_t> step;
  };
  std::map<decltype(likeness({}, {})), Likes> likes;
  for (const auto& [id, told] : told_) ++likes[likeness(id, told)].count;

  std::vector<Step> steps;
  for (const auto& [id, told] : told_) {
    Likes& like = likes[likeness(id, told)];
    if (like.count <= 2) {
      const std::string words = told.word();
      if (like.step && steps[*like.step].sentence == words) {
        steps[*like.step].sentence = say("explain.two_times", arg("sentence", words));
      } else {
        like.step = steps.size();
        steps.push_back({id, evidence_[id].time, words});
      }
    } else if (!like.step) {
      like.step = steps.size();
      steps.push_back({id, evidence_[id].time,
                       say("explain.many_times", arg("sentence", told.word()),
                           arg("count", number_words(like.count)))});
    }
    std::vector<std::size_t>& faults = steps[*like.step].faults;
    const RecordId strike = evidence_.strike_behind(id);
    if (strike && std::ranges::count(faults, evidence_[strike].item) == 0) {
      faults.push_back(evidence_[strike].item);
    }
  }
  if (conclusion_.empty()) return steps;
  RecordId last = question_.record ? question_.record : RecordId{0};
  if (!told_.empty()) last = std::max(last, told_.rbegin()->first);
  steps.push_back({last, evidence_[last].time, conclusion_});
  return steps;
}

}  // namespace acklab::analysis
