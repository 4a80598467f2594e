#include <algorithm>
#include <array>
#include <map>

#include "core/scenario/cast.hpp"
#include "core/scenario/reading/fault_reader.hpp"
#include "core/scenario/spelling.hpp"

// Whom a fault names.
namespace acklab::scenario {
namespace {

using sim::Site;
using sim::Verb;
using text::arg;

struct Named {
  std::string spelling;
  Role role{};
};

// Every name that a node answers to in any lane.
class Directory {
 public:
  explicit Directory(const std::vector<const Scenario*>& lanes) : lab_(lanes.front()->lab) {
    for (std::size_t index = 0; index < role_names.size(); ++index) {
      const auto role = static_cast<Role>(index);
      if (lab_of(role) == lab_) add(std::string(name_of(role)), role);
    }
    for (const Scenario* scenario : lanes) {
      const Cast cast = cast_of(*scenario);
      for (const sim::NodeSpec& node : cast.roster.nodes) {
        const Part& part = cast.parts[node.actor.value];
        const sim::ActorSpec& actor = cast.roster[node.actor];
        for (const std::string& name : {node.name, actor.name, actor.role_name}) {
          add(name, part.role);
        }
      }
    }
  }

  Named look_up(const std::string& name, const Location& where) const {
    const std::string folded = fold(name);
    if (const auto found = names_.find(folded); found != names_.end()) return found->second;
    const std::size_t dash = folded.rfind('-');
    const auto role = names_.find(folded.substr(0, dash));
    if (role != names_.end() && role->first == name_of(role->second.role) &&
        parse_integer(folded.substr(dash + 1)) > 0) {
      return {folded, role->second.role};
    }
    std::vector<std::string> known;
    known.reserve(names_.size());
    for (const auto& entry : names_) known.push_back(entry.second.spelling);
    refuse(where, "scenario.fault.no_such_node", arg("name", name),
           arg("nearest", nearest(name, known)));
  }

 private:
  void add(const std::string& name, Role role) {
    names_.try_emplace(fold(name), Named{name, role});
  }

  Lab lab_;
  std::map<std::string, Named> names_;
};

std::vector<Site> steps_of(Role role) {
  switch (role) {
    case Role::producer:
      return {Site::after_commit, Site::after_publish};
    case Role::relay:
      return {Site::after_publish};
    case Role::broker:
      return {Site::after_store, Site::after_confirm};
    case Role::consumer:
      return {Site::before_effect, Site::after_effect, Site::after_ack};
    default:
      break;
  }
  std::vector<Site> steps;
  for (const sim::SiteInfo& info : sim::all_sites) {
    if (info.role() == name_of(role)) steps.push_back(info.site);
  }
  return steps;
}

void check_node_fault(const WrittenFault& written, const Named& node) {
  if (node.role == Role::controller) refuse(written.where, "scenario.fault.controller");
  if (!can_fail(node.role))
    refuse(written.where, "scenario.fault.never_fails", arg("node", node.spelling));
  const std::optional<Site> site = written.fault.site;
  const std::vector<Site> steps = steps_of(node.role);
  if (!site || std::ranges::find(steps, *site) != steps.end()) return;
  if (node.role == Role::consumer && sim::call_number(*site) > 0) return;
  std::vector<std::string> names;
  names.reserve(steps.size());
  for (const Site step : steps) {
    if (sim::info_of(step).noun != sim::Noun::file)
      names.emplace_back(sim::info_of(step).spelling());
  }
  refuse(written.where, steps.empty() ? "scenario.fault.no_steps" : "scenario.fault.wrong_step",
         arg("node", node.spelling), arg("step", sim::info_of(*site).spelling()),
         arg("steps", join(names)));
}

// The groups, and for a publish the producers, whose traffic passes this site.
std::vector<std::string> groups_at(Site site, const Scenario& scenario) {
  std::vector<std::string> names;
  const auto add_if = [&](auto passes) {
    for (const ConsumerSettings& consumer : scenario.consumers) {
      if (passes(consumer.handler)) names.push_back(consumer.name);
    }
  };
  const auto forwards = [](HandlerKind handler) { return handler == HandlerKind::forward; };
  switch (site) {
    case Site::publish:
    case Site::publish_ack: {
      const bool relayed = scenario.producers.front().pattern == ProducerPattern::outbox;
      names.emplace_back(relayed ? "relay" : "producer");
      add_if(forwards);
      break;
    }
    case Site::call:
    case Site::call_reply:
    case Site::gateway:
      add_if(calls_gateway);
      break;
    case Site::replicate:
    case Site::replica_fetch:
      break;
    case Site::commit:
    case Site::commit_reply:
      if (scenario.lake.compaction.enabled) names.emplace_back("compactor");
      if (scenario.lake.writer.batches > 0) names.emplace_back("writer");
      break;
    default:
      add_if([](HandlerKind) { return true; });
  }
  return names;
}

}  // namespace

void resolve_names(std::vector<WrittenFault>& faults, const std::vector<const Scenario*>& lanes) {
  if (faults.empty()) return;
  const Directory directory(lanes);
  for (WrittenFault& written : faults) {
    sim::Fault& fault = written.fault;
    if (fault.target.empty()) continue;
    Named node = directory.look_up(fault.target, written.where);
    if (!written.on.empty()) {
      const Named narrower = directory.look_up(written.on, written.where);
      const bool is_role = node.spelling == role_names.at(static_cast<std::size_t>(node.role));
      if (narrower.role != node.role || (!is_role && narrower.spelling != node.spelling)) {
        refuse(written.where, "scenario.fault.two_nodes", arg("node", node.spelling),
               arg("on", narrower.spelling));
      }
      node = narrower;
    }
    fault.target = node.spelling;
    if (fault.verb == Verb::crash || fault.verb == Verb::pause) check_node_fault(written, node);
    if (fault.verb == Verb::cut) {
      fault.other_end = directory.look_up(fault.other_end, written.where).spelling;
    }
  }
}

void check_is_unambiguous(const WrittenFault& written, const Scenario& scenario) {
  const sim::Fault& fault = written.fault;
  if (!fault.site) return;
  const bool at_step = sim::info_of(*fault.site).kind == sim::SiteKind::step;
  const bool says_just_consumer =
      fault.target == "consumer" && (at_step || fault.subject) &&
      std::ranges::find(scenario.consumers, "consumer", &ConsumerSettings::name) ==
          scenario.consumers.end();
  if (!fault.target.empty() && !says_just_consumer) return;
  std::vector<std::string> groups = groups_at(*fault.site, scenario);
  if (says_just_consumer)
    std::erase_if(groups,
                  [](const std::string& name) { return name == "producer" || name == "relay"; });
  if (groups.size() < 2) return;
  refuse(written.where, at_step ? "scenario.fault.which_node" : "scenario.fault.which_group",
         arg("groups", join(groups)), arg("example", groups.back()));
}

}  // namespace acklab::scenario
