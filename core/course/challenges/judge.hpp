#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/report.hpp"
#include "core/course/challenges/challenge.hpp"

namespace acklab::course {

// How a run fails the requirement that every challenge has.
enum class Unfinished : std::uint8_t { script_error, event_limit, stuck, no_effect };

// Holds the runs of one case to a challenge's requirements.
class Judge {
 public:
  // The source is the case's, with or without an attempt. Throws scenario::BadInput.
  Judge(const Challenge& challenge, const Case& one, const scenario::SourceText& source);

  const scenario::Scenario& scenario() const { return scenario_; }

  // A run with more faults than the case's own may rightly have no effect at all.
  std::optional<Unfinished> unfinished(const analysis::Report& report, bool is_plain) const;
  // Positions among the requirements. Of a run that does not finish, only the first.
  std::vector<std::size_t> unmet(const analysis::Report& report, bool is_plain) const;

  std::vector<scenario::Promise> broken_promises(std::size_t requirement,
                                                 const analysis::Report& report) const;
  const std::vector<scenario::Expectation>& expectations(std::size_t requirement) const {
    return expectations_.at(requirement);
  }

 private:
  scenario::Scenario scenario_;
  // By requirement, and empty for one that does not apply.
  std::vector<std::vector<scenario::Promise>> promises_;
  std::vector<std::vector<scenario::Expectation>> expectations_;
};

}  // namespace acklab::course
