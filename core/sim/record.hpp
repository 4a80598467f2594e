#pragma once

#include <cstdint>
#include <type_traits>

#include "core/sim/ids.hpp"
#include "core/sim/time.hpp"

namespace acklab::sim {

// Holds a value of any small enum. The engine and each lab bring their own.
class Code {
 public:
  constexpr Code() = default;
  template <typename Enum>
    requires std::is_enum_v<Enum> && (sizeof(Enum) == 1)
  constexpr Code(Enum value) : number_(static_cast<std::uint8_t>(value)) {}

  template <typename Enum>
  constexpr Enum as() const {
    return static_cast<Enum>(number_);
  }
  constexpr std::uint8_t number() const { return number_; }
  friend constexpr bool operator==(Code, Code) = default;

 private:
  std::uint8_t number_ = 0;
};

// The engine's own kinds of record. A lab's kinds start at `first_lab_event`.
enum class EngineEvent : std::uint8_t {
  run_started,  // the first record, and the only one without a trigger
  // One record for each subject carried, or one with none. node: sender; peer: receiver;
  // detail: Site; item: the packet's number; value: Attempt.
  packet_sent,
  packet_arrived,  // as packet_sent, without the attempt
  packet_lost,     // as packet_arrived; reason: the fault, crash or cut that did it
  // detail: Verb; item: position in the plan, from 0; value: Site, or -1 for a timed fault.
  fault_struck,
  node_crashed,  // value: microseconds until it restarts
  node_stopped,  // it exited of its own accord
  node_started,  // after time zero
  node_paused,   // value: microseconds until it resumes
  node_resumed,
  link_cut,  // node and peer
  link_healed,
};

inline constexpr std::uint8_t first_lab_event = 32;

// One fact of a run. What the last six fields mean is written beside each kind.
struct Record {
  Code kind;
  Code detail;
  NodeId node;
  NodeId peer;
  PlaceId place;
  Subject subject;
  std::uint32_t item = 0;
  std::int64_t value = 0;
  RecordId reason;   // what went wrong earlier to make this happen, if anything
  RecordId trigger;  // the record that this one follows from; set by the engine
  Instant time;      // set by the engine
};

// Takes each record as it is made, so that a long run need not be kept.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // Returning false ends the run after the current event.
  virtual bool observe(RecordId id, const Record& record) = 0;
};

}  // namespace acklab::sim
