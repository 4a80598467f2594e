#include "core/scenario/fault_text.hpp"

#include <vector>

#include <fmt/format.h>

#include "core/scenario/dates.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/numbers.hpp"

namespace acklab::scenario {
namespace {

using sim::Fault;
using sim::SiteKind;
using sim::Verb;
using text::arg;

bool strikes_a_node(const Fault& fault) {
  return fault.verb == Verb::crash || fault.verb == Verb::pause;
}

bool is_bare(const Fault& fault) {
  return fault.site && sim::info_of(*fault.site).kind == SiteKind::bare_packet;
}

bool is_confined(const Fault& fault) {
  return fault.from != sim::Instant{} || fault.until != sim::never;
}

// Would a file that says nothing of attempts mean these?
bool has_usual_attempts(const Fault& fault) {
  const bool only_first = fault.attempts == std::vector<sim::Attempt>{1};
  if (!fault.site) return true;
  if (fault.chance || fault.at) return fault.attempts.empty();
  if (fault.subject) return only_first;
  if (is_confined(fault)) return fault.attempts.empty();
  return sim::info_of(*fault.site).noun == sim::Noun::none && only_first;
}

std::string listed_attempts(const Fault& fault) {
  std::vector<std::string> numbers;
  numbers.reserve(fault.attempts.size());
  for (const sim::Attempt attempt : fault.attempts) numbers.push_back(std::to_string(attempt));
  return join(numbers);
}

// Names hold no quote or backslash, so there is nothing to escape.
std::string in_quotes(std::string_view text) {
  return fmt::format("\"{}\"", text);
}

std::string spell_attempts(const Fault& fault) {
  if (fault.attempts.empty()) return in_quotes("every");
  return fault.attempts.size() == 1 ? listed_attempts(fault) : "[" + listed_attempts(fault) + "]";
}

double share_of(sim::Chance chance, double whole) {
  return chance.parts * whole / sim::Chance::certain;
}

std::string what_happens(const Fault& fault) {
  std::string key = fmt::format("scenario.describe.verb.{}", info_of(fault.verb).name);
  if (strikes_a_node(fault) && fault.site) key += "_at_step";
  std::string words =
      text::say(key, arg("site", fault.site ? site_words(*fault.site, fault.subject) : ""),
                arg("node", role_words(fault.target)), arg("other", role_words(fault.other_end)));
  if (strikes_a_node(fault) || fault.verb == Verb::cut || fault.target.empty()) return words;
  return text::say("scenario.describe.on", arg("fault", words),
                   arg("node", role_words(fault.target)));
}

}  // namespace

std::string subject_words(sim::Noun noun, sim::Subject subject) {
  if (subject) return noun == sim::Noun::date ? spell_date(subject) : std::to_string(subject.value);
  return noun == sim::Noun::none ? ""
                                 : text::say(fmt::format("scenario.describe.any_{}", key_of(noun)));
}

std::string site_words(sim::Site site, sim::Subject subject) {
  const sim::SiteInfo& info = sim::info_of(site);
  if (const std::uint32_t call = sim::call_number(site); call > 0) {
    return text::say("script.site", arg("call", call),
                     arg("message", subject_words(info.noun, subject)));
  }
  return text::say(fmt::format("scenario.describe.site.{}", info.name),
                   arg("message", subject_words(info.noun, subject)));
}

std::string step_words(sim::Site site, std::string_view table) {
  const std::uint32_t call = sim::call_number(site);
  return call > 0 ? text::say("script.step", arg("call", call))
                  : text::say(fmt::format("{}{}", table, sim::info_of(site).name));
}

std::string role_words(const std::string& name) {
  const std::string key = "scenario.describe.role." + name;
  return text::has_phrase(key) ? text::say(key) : name;
}

bool can_strike(Verb verb, sim::Site site) {
  const SiteKind kind = sim::info_of(site).kind;
  switch (verb) {
    case Verb::drop:
    case Verb::delay:
      return kind == SiteKind::packet || kind == SiteKind::bare_packet;
    case Verb::duplicate:
      return site == sim::Site::deliver;
    case Verb::fail:
      return kind == SiteKind::operation || site == sim::Site::publish;
    case Verb::crash:
    case Verb::pause:
      return kind == SiteKind::step;
    case Verb::cut:
      break;
  }
  return false;
}

std::string to_toml(const Fault& fault) {
  std::string table = "[[fault]]\n";
  const auto add = [&](std::string_view key, const std::string& value) {
    table += fmt::format("{} = {}\n", key, value);
  };
  const auto add_time = [&](std::string_view key, sim::Duration span) {
    add(key, in_quotes(spell_duration(span)));
  };
  const VerbInfo& verb = info_of(fault.verb);
  const std::string site = fault.site ? in_quotes(sim::info_of(*fault.site).spelling()) : "";
  if (fault.verb == Verb::cut) {
    add(verb.name, fmt::format("[{}, {}]", in_quotes(fault.target), in_quotes(fault.other_end)));
  } else if (strikes_a_node(fault)) {
    add(verb.name, in_quotes(fault.target));
    if (fault.site) add("step", site);
  } else {
    add(verb.name, site);
    if (!fault.target.empty()) add("on", in_quotes(fault.target));
  }
  if (fault.subject) {
    const sim::Noun noun = sim::info_of(*fault.site).noun;
    const std::string subject = subject_words(noun, fault.subject);
    add(key_of(noun), noun == sim::Noun::date ? in_quotes(subject) : subject);
  }
  if (!has_usual_attempts(fault)) add(is_bare(fault) ? "nth" : "attempt", spell_attempts(fault));
  if (fault.at) add_time("at", fault.at->since_start);
  if (fault.chance) add("chance", fmt::format("{}", share_of(*fault.chance, 1)));
  if (fault.from != sim::Instant{}) add_time("from", fault.from.since_start);
  if (fault.until != sim::never) add_time("until", fault.until.since_start);
  if (!verb.duration_key.empty()) add_time(verb.duration_key, fault.duration);
  return table;
}

std::string describe(const Fault& fault) {
  std::string words = what_happens(fault);
  const auto add = [&](std::string_view key, const std::string& value) {
    words = text::say(key, arg("fault", words), arg("value", value));
  };
  if (fault.verb == Verb::delay) add("scenario.describe.by", format_duration(fault.duration));
  if (is_bare(fault) && !fault.attempts.empty()) {
    add("scenario.describe.nth", listed_attempts(fault));
  } else if (!has_usual_attempts(fault)) {
    add(fault.attempts.empty() ? "scenario.describe.every_attempt" : "scenario.describe.attempt",
        listed_attempts(fault));
  }
  if (fault.chance) {
    add("scenario.describe.chance",
        text::with_decimal_mark(fmt::format("{}", share_of(*fault.chance, 100))));
  }
  if (fault.at) {
    add(fault.site ? "scenario.describe.first_after" : "scenario.describe.at",
        format_duration(fault.at->since_start));
  }
  if (fault.from != sim::Instant{}) {
    add("scenario.describe.from", format_duration(fault.from.since_start));
  }
  if (fault.until != sim::never) {
    add("scenario.describe.until", format_duration(fault.until.since_start));
  }
  const bool is_outage = strikes_a_node(fault) || fault.verb == Verb::cut;
  const bool is_quick_restart = fault.verb == Verb::crash && fault.duration == sim::seconds(1);
  if (is_outage && !is_quick_restart) {
    add(fault.duration >= sim::forever ? "scenario.describe.for_good" : "scenario.describe.for",
        format_duration(fault.duration));
  }
  return words;
}

}  // namespace acklab::scenario
