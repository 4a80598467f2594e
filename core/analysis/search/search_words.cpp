#include "core/analysis/search/search_words.hpp"

#include "core/analysis/words.hpp"
#include "core/scenario/durations.hpp"
#include "core/scenario/fault_text.hpp"
#include "core/scenario/settings/presets.hpp"
#include "core/scenario/spelling.hpp"
#include "core/text/catalogue.hpp"

namespace acklab::analysis {
namespace {

using text::arg;
using text::say;

std::string counted(const std::string& things, std::uint64_t count) {
  return so_many("search.count." + things, static_cast<std::int64_t>(count));
}

template <typename Items, typename Spell>
std::string spelled_list(const Items& items, Spell spell) {
  std::vector<std::string> words;
  words.reserve(items.size());
  for (const auto& item : items) words.emplace_back(spell(item));
  return scenario::join(words);
}

std::string_view verb_name(sim::Verb verb) {
  return scenario::info_of(verb).name;
}

std::string shortfall_words(const SearchResult& result) {
  return say("search.shortfall." + std::string(name_of(result.shortfall)),
             arg("runs", counted("runs", result.runs)),
             arg("at_limit", counted("runs", result.at_limit)),
             arg("messages", count_words(most_messages_searched)));
}

// What is known of the smaller plans, where the verdict does not say.
std::optional<std::string> cleared_words(const SearchResult& result) {
  if (result.verdict == Verdict::broken && result.at_limit > 0) {
    return say("search.bounds.perhaps_fewer", arg("cause", shortfall_words(result)));
  }
  if (result.verdict == Verdict::holds || result.cleared.value_or(0) == 0) return std::nullopt;
  return say("search.bounds.cleared", arg("faults", counted("faults", *result.cleared)));
}

}  // namespace

std::string verdict_words(const SearchResult& result) {
  switch (result.verdict) {
    case Verdict::broken:
      return say(result.plan.empty() ? "search.verdict.already_broken" : "search.verdict.broken",
                 arg("faults", counted("faults", result.plan.size())),
                 arg("promises", promise_list(result.outcome.broken)),
                 arg("harm", harm_words(result.outcome)));
    case Verdict::holds:
      if (result.bounds.promises.empty()) return say("search.verdict.no_promise");
      return say("search.verdict.holds",
                 arg("faults", counted("faults", result.bounds.most_faults)),
                 arg("promises", promise_list(result.bounds.promises)));
    case Verdict::incomplete:
      break;
  }
  return say("search.verdict.incomplete", arg("cause", shortfall_words(result)));
}

std::vector<std::string> bounds_words(const SearchResult& result) {
  const SearchBounds& bounds = result.bounds;
  std::vector<std::string> lines;
  if (auto cleared = cleared_words(result)) lines.push_back(std::move(*cleared));
  lines.push_back(say("search.bounds.runs", arg("runs", counted("runs", result.runs)),
                      arg("stuck", count_words(result.stuck)), arg("seed", bounds.seed)));
  if (bounds.faults_in_file > 0) {
    lines.push_back(
        say("search.bounds.on_top", arg("faults", counted("faults", bounds.faults_in_file))));
  }
  if (!bounds.judged.empty()) {
    lines.push_back(say("search.bounds.judged", arg("groups", scenario::join(bounds.judged))));
  }
  if (result.verdict == Verdict::broken && result.plan.size() < 2) return lines;

  std::string kinds = say(bounds.kinds.empty() ? "search.bounds.no_kinds" : "search.bounds.kinds",
                          arg("kinds", spelled_list(bounds.kinds, verb_name)));
  for (const sim::Verb verb : bounds.kinds_ruled_out) {
    kinds += ' ' + say("search.bounds.ruled_out." + std::string(verb_name(verb)));
  }
  lines.push_back(std::move(kinds));
  if (!bounds.durations.empty()) {
    lines.push_back(
        say("search.bounds.durations",
            arg("durations", spelled_list(bounds.durations, scenario::format_duration))));
  }
  lines.push_back(say("search.bounds.not_explored"));
  return lines;
}

std::string harm_words(const Outcome& outcome) {
  if (outcome.script_error) return *outcome.script_error;
  std::vector<std::string> harms;
  const auto add = [&](const std::string& things, std::uint64_t count) {
    if (count > 0) harms.push_back(counted(things, count));
  };
  add("lost", outcome.lost);
  add("duplicates", outcome.duplicates);
  add("order_breaks", outcome.order_breaks);
  add("dead_lettered", outcome.dead_lettered);
  add("failed", outcome.failed);
  add("pending", outcome.pending);
  if (!harms.empty()) return scenario::join(harms);
  return say(outcome.broken.empty() ? "search.no_harm" : "search.wrong_state");
}

std::string progress_words(const SearchProgress& progress) {
  return say("search.progress", arg("faults", counted("faults", progress.faults)),
             arg("tried", count_words(progress.tried)),
             arg("plans", counted("plans", progress.plans)));
}

}  // namespace acklab::analysis
