#include "tests/soak/probes.hpp"

#include <fmt/format.h>

#include "core/analysis/record_names.hpp"
#include "core/messaging/names.hpp"
#include "core/scenario/fault_text.hpp"

namespace acklab::testing {
namespace {

// A script's numbered calls are all one place in the model.
std::string_view place_of(std::string_view site) {
  return site.starts_with("call-") && site != "call-reply" ? "call-N" : site;
}

std::string strike_probe(sim::Verb verb, sim::Site site) {
  return fmt::format("{} at {}", scenario::info_of(verb).name, place_of(sim::info_of(site).name));
}

std::string kind_probe(const sim::Record& record) {
  return fmt::format("record {} ({})", analysis::kind_name(record), record.kind.number());
}

// Its detail is a site, which has probes of its own.
bool is_of_a_packet(const sim::Record& record) {
  using enum sim::EngineEvent;
  return record.kind == packet_sent || record.kind == packet_arrived || record.kind == packet_lost;
}

std::string packet_probe(sim::Site site) {
  return fmt::format("packet {}", sim::info_of(site).name);
}

std::string detail_probe(const sim::Record& record) {
  const std::string_view name =
      analysis::is_of_data_lab(record) ? "" : messaging::detail_name(record);
  return name.empty() || is_of_a_packet(record) ? kind_probe(record)
                                                : fmt::format("detail {}", name);
}

bool is_a_kind(const sim::Record& record) {
  try {
    return !analysis::kind_name(record).empty();
  } catch (const std::out_of_range&) {
    return false;
  }
}

}  // namespace

Probes all_probes() {
  Probes probes;
  for (const scenario::VerbInfo& verb : scenario::all_verbs) {
    for (const sim::SiteInfo& site : sim::all_sites) {
      if (scenario::can_strike(verb.verb, site.site))
        probes.insert(strike_probe(verb.verb, site.site));
    }
  }
  for (const sim::SiteInfo& site : sim::all_sites) {
    if (site.kind != sim::SiteKind::step && site.kind != sim::SiteKind::operation)
      probes.insert(packet_probe(site.site));
  }
  enum class Number : std::uint8_t {};
  for (int kind = 0; kind <= UINT8_MAX; ++kind) {
    if (!is_a_kind({static_cast<Number>(kind)})) continue;
    for (int detail = 0; detail <= UINT8_MAX; ++detail) {
      const sim::Record record{static_cast<Number>(kind), static_cast<Number>(detail)};
      probes.insert({kind_probe(record), detail_probe(record)});
    }
  }
  return probes;
}

Probes probes_reached(const scenario::Scenario& scenario, const analysis::Run& run) {
  Probes probes;
  std::set<std::pair<std::uint8_t, std::uint8_t>> seen;
  for (const sim::Record& record : run.trace) {
    if (record.kind == sim::EngineEvent::fault_struck) {
      const sim::Fault& fault = scenario.faults.at(record.item);
      if (fault.site) probes.insert(strike_probe(fault.verb, *fault.site));
    }
    if (!seen.emplace(record.kind.number(), record.detail.number()).second) continue;
    probes.insert({kind_probe(record), detail_probe(record)});
    if (is_of_a_packet(record)) probes.insert(packet_probe(record.detail.as<sim::Site>()));
  }
  return probes;
}

}  // namespace acklab::testing
