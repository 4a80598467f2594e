#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/sim/cargo.hpp"
#include "core/sim/journal.hpp"
#include "core/sim/luck.hpp"
#include "core/sim/roster.hpp"

namespace acklab::sim {

struct Strike {
  Verb verb{};
  Subject subject;
  Duration duration;
  RecordId record;
};

// What happens at one point. Nearly always nothing.
struct Strikes {
  std::vector<Strike> all;

  const Strike* find(Verb verb) const;
  bool has(Verb verb, Subject subject) const;
};

// Counts the attempts at each fault point and answers, from the plan, what happens there.
class Injector {
 public:
  Injector(const Roster& roster, std::vector<Fault> plan, std::uint64_t seed, Journal& journal);

  // `party` is the node that the point belongs to: the client's end of a packet.
  Strikes meet(Site site, const Cargo& cargo, NodeId party);
  // The attempt of each subject in the last `meet`.
  std::span<const Attempt> attempts() const { return attempts_; }

  // The same for an actor in every lane, whatever else takes part.
  Luck luck_of(NodeId node) const { return luck_[roster_[node].actor.value]; }

  const Fault& fault(std::size_t position) const { return plan_[position]; }
  RecordId note_strike(std::size_t position, NodeId node, Subject subject);
  const std::vector<bool>& struck() const { return struck_; }

 private:
  using Counters = std::array<std::vector<Attempt>, all_sites.size()>;

  Attempt count(Site site, Subject subject, NodeId party);
  const Subject* victim(std::size_t position, Site site, const Cargo& cargo, NodeId party) const;

  const Roster& roster_;
  std::vector<Fault> plan_;
  Journal& journal_;
  std::vector<Luck> luck_;
  std::array<std::vector<std::size_t>, all_sites.size()> faults_at_;
  std::vector<std::vector<bool>> targets_;  // by fault, then by node
  std::vector<bool> struck_;
  std::vector<Counters> by_actor_;
  std::vector<Counters> by_node_;
  std::vector<Attempt> attempts_;
};

}  // namespace acklab::sim
