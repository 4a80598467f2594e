#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/analysis/run.hpp"

namespace acklab::analysis {

// What can be asked about. The last two do no harm if the handler recognises a repeat.
enum class Harm : std::uint8_t {
  lost,
  duplicate,
  order_break,
  dead_lettered,
  stuck,
  refused,
  phantom,
  failed,
  redelivery,
  stored_twice,
};

std::string_view name_of(Harm harm);
constexpr bool reaches_business(Harm harm) {
  return harm < Harm::redelivery;
}

// "Why was 2 charged twice?"
struct Question {
  Harm harm{};
  scenario::GroupId group;
  MessageId message;
  sim::RecordId record;  // where it became true

  friend bool operator==(const Question&, const Question&) = default;
};

Question question_about(const Anomaly& anomaly, scenario::GroupId group);

// One for each message, group and harm, in the order that they came about. A repeat is asked
// about only where it led to no duplicate, and those come last. The run must have kept its trace.
std::vector<Question> questions_of(const Run& run);

// Is it about that message or date, or about a failed run that was for that date?
bool bears_on(const Run& run, const Question& question, MessageId subject);

bool suffers(const GroupReport& report, MessageId message, Harm harm);
std::uint64_t count_of(Harm harm, const GroupReport& report);

}  // namespace acklab::analysis
