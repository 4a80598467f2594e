#pragma once

#include <algorithm>
#include <array>
#include <forward_list>
#include <set>
#include <span>
#include <vector>

#include "core/sim/attempt_counts.hpp"
#include "core/sim/cargo.hpp"
#include "core/sim/journal.hpp"
#include "core/sim/luck.hpp"
#include "core/sim/roster.hpp"

namespace acklab::sim {

struct Strike {
  Verb verb{};
  Subject subject;
  Duration duration;

  auto operator<=>(const Strike&) const = default;
};

// What happens at one point. Nearly always nothing.
class Strikes {
 public:
  Strikes() = default;
  // Their records follow one another.
  Strikes(std::span<const Strike> all, RecordId first_record)
      : first_(all.data()),
        count_(static_cast<std::uint32_t>(all.size())),
        first_record_(first_record) {}

  std::span<const Strike> all() const { return {first_, count_}; }
  const Strike* find(Verb verb) const {
    const auto found = std::ranges::find(all(), verb, &Strike::verb);
    return found == all().end() ? nullptr : &*found;
  }
  bool has(Verb verb, Subject subject) const {
    return std::ranges::any_of(all(), [&](const Strike& strike) {
      return strike.verb == verb && strike.subject == subject;
    });
  }
  RecordId record_of(const Strike& strike) const {
    return {first_record_.value + static_cast<std::uint32_t>(&strike - first_)};
  }

 private:
  const Strike* first_ = nullptr;  // lasts as long as the run
  std::uint32_t count_ = 0;
  RecordId first_record_;
};

// Counts the attempts at each fault point and answers, from the plan, what happens there.
class Injector {
 public:
  Injector(const Roster& roster, std::vector<Fault> plan, std::uint64_t seed, Journal& journal);

  // Once the journal is open.
  void open();

  // Whether anything asks about this site. If not, a step there need not even be counted.
  bool is_watched(Site site) const { return is_watched_[static_cast<std::size_t>(site)]; }
  // `party` is the node that the point belongs to: the client's end of a packet.
  Strikes meet(Site site, const Cargo& cargo, NodeId party) {
    AttemptCounts& counts = counts_at(site, party);
    const std::span<const Subject> subjects = cargo.subjects();
    attempts_[0] = counts.count(subjects[0]);
    if (subjects.size() > 1) count_others(counts, subjects);
    return is_watched(site) ? consult_plan(site, cargo, party) : Strikes{};
  }
  // The attempt of the subject at this position in the last `meet`.
  Attempt attempt(std::size_t position) const { return attempts_[position]; }

  // The same for an actor in every lane, whatever else takes part.
  Luck luck_of(NodeId node) const { return luck_[node.value]; }

  const Fault& fault(std::size_t position) const { return plan_[position]; }
  RecordId note_strike(std::size_t position, NodeId node, Subject subject);
  const std::vector<bool>& struck() const { return struck_; }

 private:
  AttemptCounts& counts_at(Site site, NodeId party) {
    AttemptCounts*& known = counts_by_node_[party.value][static_cast<std::size_t>(site)];
    if (known == nullptr) known = &find_counts(site, party);
    return *known;
  }
  AttemptCounts& find_counts(Site site, NodeId party);
  void count_others(AttemptCounts& counts, std::span<const Subject> subjects);
  Strikes consult_plan(Site site, const Cargo& cargo, NodeId party);
  const Subject* victim(std::size_t position, Site site, const Cargo& cargo, NodeId party) const;

  const Roster& roster_;
  std::vector<Fault> plan_;
  Journal& journal_;
  std::vector<Luck> luck_;  // by node
  std::array<std::vector<std::size_t>, all_sites.size()> faults_at_;
  std::vector<std::vector<bool>> targets_;  // by fault, then by node
  std::vector<bool> struck_;
  std::array<bool, all_sites.size()> is_watched_{};
  std::forward_list<AttemptCounts> counts_;
  // An actor's nodes share theirs, at most sites.
  std::vector<std::array<AttemptCounts*, all_sites.size()>> counts_by_node_;
  std::vector<Attempt> attempts_{0};
  // Each once, so that a fault that strikes every retry takes no more memory each time.
  std::set<std::vector<Strike>> strikes_;
};

}  // namespace acklab::sim
