#include "core/analysis/explain/question.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/analysis/batch/batch_run.hpp"
#include "core/messaging/events.hpp"

namespace acklab::analysis {
namespace {

Harm harm_of(AnomalyKind kind) {
  switch (kind) {
    case AnomalyKind::stored_twice:
      return Harm::stored_twice;
    case AnomalyKind::redelivery:
      return Harm::redelivery;
    case AnomalyKind::duplicate:
      return Harm::duplicate;
    case AnomalyKind::order_break:
      return Harm::order_break;
    case AnomalyKind::lost:
      return Harm::lost;
    case AnomalyKind::dead_lettered:
      return Harm::dead_lettered;
    case AnomalyKind::failed:
      return Harm::failed;
    case AnomalyKind::phantom:
      break;
  }
  return Harm::phantom;
}

std::map<MessageId, sim::RecordId> refusals_in(const Run& run, scenario::GroupId group) {
  std::map<MessageId, sim::RecordId> refusals;
  if (run.report.groups[group.value].refused.empty()) return refusals;
  for (std::size_t index = 0; index < run.trace.size(); ++index) {
    const sim::Record& record = run.trace[index];
    if (record.kind == messaging::Event::handler_ended &&
        record.detail == messaging::Outcome::refused &&
        run.topology.group_of(record.node) == group) {
      refusals.try_emplace(record.subject, sim::RecordId::at(index));
    }
  }
  return refusals;
}

void add_questions(const Run& run, scenario::GroupId group, std::vector<Question>& questions) {
  const GroupReport& report = run.report.groups[group.value];
  const sim::RecordId end = sim::RecordId::at(run.trace.size() - 1);
  std::vector<std::uint16_t> asked(run.topology.messages.size() + 1);  // a bit for each harm
  const auto ask = [&](const Question& question) {
    std::uint16_t& harms = asked[question.message.value];
    const auto bit = static_cast<std::uint16_t>(1U << static_cast<unsigned>(question.harm));
    if ((harms & bit) == 0) questions.push_back(question);
    harms |= bit;
  };

  std::vector<Question> repeats;
  std::vector<bool> is_told(asked.size());
  for (const Anomaly& anomaly : report.anomalies) {
    Question question = question_about(anomaly, group);
    question.record = std::min(question.record, end);
    if (!reaches_business(question.harm)) {
      repeats.push_back(question);
      continue;
    }
    ask(question);
    if (question.harm != Harm::order_break) is_told[anomaly.message.value] = true;
  }
  for (const MessageId message : report.pending) {
    ask({Harm::stuck, group, message, end});
    is_told[message.value] = true;
  }
  for (const auto& [message, record] : refusals_in(run, group)) {
    if (suffers(report, message, Harm::refused)) ask({Harm::refused, group, message, record});
  }
  for (const Question& repeat : repeats) {
    if (!is_told[repeat.message.value]) ask(repeat);
  }
}

}  // namespace

std::string_view name_of(Harm harm) {
  constexpr auto names = std::to_array<std::string_view>(
      {"lost", "duplicate", "order_break", "dead_lettered", "stuck", "refused", "phantom", "failed",
       "redelivery", "stored_twice"});
  return names.at(static_cast<std::size_t>(harm));
}

Question question_about(const Anomaly& anomaly, scenario::GroupId group) {
  return {harm_of(anomaly.kind), group, anomaly.message, anomaly.record};
}

std::vector<Question> questions_of(const Run& run) {
  std::vector<Question> questions;
  if (run.report.lab != scenario::Lab::messaging) {
    for (const Anomaly& anomaly : run.report.last_group().anomalies)
      questions.push_back(question_about(anomaly, scenario::GroupId{0}));
    if (const MessageIds& pending = run.report.last_group().pending;
        !pending.empty() && run.report.status != Status::stopped) {
      questions.push_back({Harm::stuck, scenario::GroupId{0}, pending.front(),
                           sim::RecordId::at(run.trace.size() - 1)});
    }
    return questions;
  }
  for (std::size_t index = 0; index < run.report.groups.size(); ++index) {
    add_questions(run, scenario::GroupId::at(index), questions);
  }
  std::ranges::stable_sort(questions, {}, [](const Question& question) {
    return std::pair(!reaches_business(question.harm), question.record);
  });
  return questions;
}

bool bears_on(const Run& run, const Question& question, MessageId subject) {
  if (run.batch && question.harm == Harm::stuck)
    return suffers(run.report.last_group(), subject, Harm::stuck);
  if (!run.batch || question.harm != Harm::failed) return question.message == subject;
  const batch::TryId failed{run.trace[question.record.value].item};
  return run.batch->covers(run.batch->pool[failed].run, subject);
}

bool suffers(const GroupReport& report, MessageId message, Harm harm) {
  if (harm == Harm::stuck) return std::ranges::binary_search(report.pending, message);
  if (harm == Harm::refused) return std::ranges::binary_search(report.refused, message);
  return std::ranges::any_of(report.anomalies, [&](const Anomaly& anomaly) {
    return anomaly.message == message && harm_of(anomaly.kind) == harm;
  });
}

std::uint64_t count_of(Harm harm, const GroupReport& report) {
  switch (harm) {
    case Harm::lost:
      return report.lost.size();
    case Harm::duplicate:
      return report.duplicates;
    case Harm::order_break:
      return report.order_breaks;
    case Harm::dead_lettered:
      return report.dead_lettered.size();
    case Harm::stuck:
      return report.pending.size();
    case Harm::refused:
      return report.refused.size();
    case Harm::phantom:
      return report.phantoms.size();
    case Harm::failed:
      return report.failed;
    case Harm::redelivery:
      return report.redeliveries;
    case Harm::stored_twice:
      break;
  }
  return report.stored_twice;
}

}  // namespace acklab::analysis
