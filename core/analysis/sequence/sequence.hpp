#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/run.hpp"
#include "core/analysis/sequence/lifelines.hpp"

// What a sequence diagram of a run says: its lifelines, arrows and notes, in the trace's order.
// Where they go is in layout.hpp, and their words are in captions.hpp.
namespace acklab::analysis::sequence {

enum class Form : std::uint8_t {
  packet,
  // A packet that takes longer than the network does is drawn in two halves, so that what overtakes
  // it lies between them.
  departure,
  arrival,
  write,  // to or from a database, which takes no time
  link,   // one that is cut or healed
  note,
};

// What a filter can leave out.
enum class Topic : std::uint8_t {
  publishes,
  publish_acks,
  deliveries,
  acks,
  calls,
  replication,
  effects,
  remarks,
  faults,  // and anomalies
  housekeeping,
};
inline constexpr std::size_t topic_count = static_cast<std::size_t>(Topic::housekeeping) + 1;

// What is out of the ordinary about an item. Each has its own shape.
enum class Mark : std::uint8_t {
  none,
  dropped,
  delayed,
  repeated,
  crash,
  freeze,
  error,
  absorbed,
  lost,
  duplicate,
  late,
};
inline constexpr std::size_t mark_count = static_cast<std::size_t>(Mark::late) + 1;

// An arrow or a note. A long run has millions, so it holds no words.
struct Item {
  sim::RecordId record;
  sim::RecordId other_end;          // of a packet's flight or an outage; none if the run ends first
  std::uint32_t first_message = 0;  // in Sequence::message_pool
  std::uint32_t message_count = 0;
  LifelineId from;
  LifelineId to;  // the same, for a note
  Form form{};
  Topic topic{};
  Mark mark{};
  std::optional<AnomalyKind> anomaly;
  bool is_refusal = false;  // a reply that carries an error
  bool is_series = false;   // its messages count up by one

  bool is_packet() const { return form <= Form::arrival; }
  sim::RecordId departure() const { return form == Form::arrival ? other_end : record; }
};

// Refers to the scenario and the run, which must outlive it.
struct Sequence {
  const scenario::Scenario* scenario = nullptr;
  const Run* run = nullptr;
  Lifelines lifelines;
  std::vector<Item> items;
  std::vector<MessageId> message_pool;
  std::bitset<topic_count> topics;  // that it has items of

  const sim::Record& operator[](sim::RecordId id) const { return run->trace[id.value]; }
  sim::Instant time_of(const Item& item) const { return (*this)[item.record].time; }

  // A few are in the order that they were carried; more are ascending.
  std::span<const MessageId> messages_of(const Item& item) const {
    return {message_pool.data() + item.first_message, item.message_count};
  }
  bool is_about(const Item& item, MessageId message) const;
  bool is_reply(const Item& item) const;  // or an ack; these are dashed
};

// The run must have kept its trace.
Sequence sequence_of(const scenario::Scenario& scenario, const Run& run);

}  // namespace acklab::analysis::sequence
