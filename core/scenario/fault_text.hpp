#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/sim/fault.hpp"

namespace acklab::scenario {

struct VerbInfo {
  sim::Verb verb;
  std::string_view name;
  std::string_view duration_key;  // empty if it takes no duration
};

inline constexpr auto all_verbs = std::to_array<VerbInfo>({
    {sim::Verb::drop, "drop", ""},
    {sim::Verb::delay, "delay", "by"},
    {sim::Verb::duplicate, "duplicate", "by"},
    {sim::Verb::fail, "fail", ""},
    {sim::Verb::crash, "crash", "down"},
    {sim::Verb::pause, "pause", "for"},
    {sim::Verb::cut, "cut", "for"},
});

constexpr const VerbInfo& info_of(sim::Verb verb) {
  return all_verbs.at(static_cast<std::size_t>(verb));
}

// The key by which a fault names such a subject: "message", "date". Empty for none.
constexpr std::string_view key_of(sim::Noun noun) {
  constexpr auto keys = std::to_array<std::string_view>({"message", "date", "file", "batch", ""});
  return keys.at(static_cast<std::size_t>(noun));
}

// "2", or "2026-01-10".
std::string subject_words(sim::Noun noun, sim::Subject subject);
// "the publish ack for 2", "after it commits 2026-01-10"
std::string site_words(sim::Site site, sim::Subject subject);
// "after the effect" from that table of the catalogue, which ends in a dot, or "after call 2".
std::string step_words(sim::Site site, std::string_view table);

// Can a file aim this verb at this site?
bool can_strike(sim::Verb verb, sim::Site site);

// A [[fault]] table, ending in a newline, that loads back to the same fault.
std::string to_toml(const sim::Fault& fault);

// "the broker" for a role; a name of the scenario's own stays as it is.
std::string role_words(const std::string& name);

// "Drop the publish ack for 2"
std::string describe(const sim::Fault& fault);

}  // namespace acklab::scenario
