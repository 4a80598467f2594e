#pragma once

#include <cstdint>
#include <optional>

// Estimates from independent runs. The messages of one run share its luck (a crash repeats a whole
// batch), so the run is the unit of every interval here, never the message.
namespace acklab::analysis::sweep {

inline constexpr double confidence = 0.95;

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// One number from each run. The sums of two samples add up to those of both together.
struct Sample {
  std::uint64_t runs = 0;
  std::uint64_t nonzero_runs = 0;
  double sum = 0;
  double sum_of_squares = 0;

  void add(double number);
  bool never_differs() const;
  friend bool operator==(const Sample&, const Sample&) = default;
};

// The share of runs in which something happens, with Wilson's score interval.
Estimate share_of(std::uint64_t hits, std::uint64_t runs);

// Counts in runs of so many messages, as a rate per message. It is the score interval of a Poisson
// count, widened by how much more than that the runs differ. Where they never differ, it allows
// for the share of runs that could go wholly another way and still not have been seen.
Estimate rate_of(const Sample& counts, std::uint32_t messages);

// With Student's interval, which one run does not have. None if there are no runs.
struct Mean {
  double value = 0;
  std::optional<double> margin;

  Estimate bounds() const;
};
std::optional<Mean> mean_of(const Sample& sample);

}  // namespace acklab::analysis::sweep
