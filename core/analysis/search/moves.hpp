#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/search/outages.hpp"
#include "core/scenario/cast.hpp"

// The faults that can be added to a run.
namespace acklab::analysis {

// One such fault, in little room.
struct Move {
  sim::Instant time;
  sim::Duration duration;
  // Among the run's points: its own, or for a cut the first that comes after it.
  std::uint32_t position = 0;
  sim::Subject subject;
  sim::Attempt attempt = 0;
  sim::NodeId node;
  sim::NodeId other_end;  // of a cut
  sim::Verb verb{};
  sim::Site site{};
};

// Whether a fault that strikes a whole batch is listed once, or once for each message in it.
enum class Batches : std::uint8_t { once, by_message };

class Moves {
 public:
  // Keeps a reference to the scenario.
  explicit Moves(const scenario::Scenario& scenario);

  // The kinds that the scenario asks for and its broker can suffer.
  const std::vector<sim::Verb>& kinds() const { return kinds_; }

  // The moves at a run's points. If its plan ends with `last`, only those that strike later: a
  // fault leaves the past alone, so every plan is reached by adding its faults as they strike.
  std::vector<Move> after(const Move* last, std::span<const sim::ReachedPoint> points,
                          Batches batches = Batches::once) const;
  // It can be written in a file, and strikes exactly once.
  sim::Fault fault_of(const Move& move) const;

 private:
  void add_at(std::vector<Move>& moves, Move move) const;
  void add_cuts(std::vector<Move>& moves, const Move* last,
                std::span<const sim::ReachedPoint> points) const;
  Outage outage_of(const Move& move) const;
  bool is_standard_queue(sim::NodeId consumer) const;
  std::string target_of(const Move& move) const;

  const scenario::Scenario* scenario_;
  scenario::Cast cast_;
  OutageLengths lengths_;
  std::vector<sim::Verb> kinds_;
  std::vector<sim::NodeId> replicas_;  // none unless cuts are tried
  bool has_rival_clients_ = false;
};

}  // namespace acklab::analysis
