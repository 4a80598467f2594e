#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/run.hpp"
#include "core/course/challenges/attempt.hpp"

// Marking an attempt. The result depends on the challenge and the attempt alone.
namespace acklab::course {

// What marking one attempt may take. An attempt that needs more does not pass.
inline constexpr std::uint64_t most_marking_runs = 20'000;
inline constexpr std::uint64_t most_marking_work = 1'000'000;  // in requests
inline constexpr std::uint64_t script_work_per_request = 50;   // instructions, and steps of SQL

// A run in which a requirement does not hold.
struct Breach {
  std::size_t in_case = 0;
  std::vector<sim::Fault> plan;       // that a search added
  std::optional<std::uint64_t> seed;  // that a sweep chose
  // None if there is no one run to show, because marking the case takes too much.
  std::optional<analysis::Report> report;
};

enum class Fulfilment : std::uint8_t { unjudged, met, unmet };

struct Finding {
  Fulfilment standing{};
  Breach breach;  // if it is unmet
};

struct Assessment {
  std::vector<Finding> findings;  // one for each requirement
  std::string refusal;            // why the attempt cannot be run at all
  std::uint64_t runs = 0;
  bool is_cancelled = false;

  bool has_passed() const;
  std::optional<std::size_t> first_unmet() const;
};

// Marking ends at a run that does not finish, and leaves unjudged what held until then.
Assessment assess(const Challenge& challenge, const Attempt& attempt,
                  const analysis::Watcher& watch = {});

// What went wrong, and then where: "Message 1 is lost. Case: Two orders, with seed 3."
std::string breach_words(const Challenge& challenge, std::size_t requirement, const Breach& breach);

// A scenario that makes that run, with the attempt in it and an [expect] that it does not meet.
scenario::SourceText counterexample(const Challenge& challenge, const Attempt& attempt,
                                    std::size_t requirement, const Breach& breach);

}  // namespace acklab::course
