#include "core/analysis/sweep/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace acklab::analysis::sweep {
namespace {

// The 97.5th percentile of the normal distribution.
constexpr double normal_quantile = 1.959963985;

// That of Student's. Past the table, its expansion in 1/degrees is right to three decimals.
double student_quantile(std::uint64_t degrees) {
  constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646};
  if (degrees <= few.size()) return few.at(degrees - 1);
  const double inverse = 1 / static_cast<double>(degrees);
  return normal_quantile + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
}

double variance_of(const Sample& sample) {
  // Less than this is what rounding leaves of a difference between equal sums.
  constexpr double noise = 1e-9;
  const auto runs = static_cast<double>(sample.runs);
  const double spread = sample.sum_of_squares - sample.sum * sample.sum / runs;
  return spread <= noise * sample.sum_of_squares ? 0 : spread / (runs - 1);
}

}  // namespace

void Sample::add(double number) {
  ++runs;
  if (number != 0) ++nonzero_runs;
  sum += number;
  sum_of_squares += number * number;
}

bool Sample::never_differs() const {
  return runs < 2 || variance_of(*this) == 0;
}

Estimate share_of(std::uint64_t hits, std::uint64_t runs) {
  if (runs == 0) return {0, 0, 1};
  constexpr double square = normal_quantile * normal_quantile;
  const auto count = static_cast<double>(runs);
  const double share = static_cast<double>(hits) / count;
  const double centre = (share * count + square / 2) / (count + square);
  const double margin =
      normal_quantile * std::sqrt(count * share * (1 - share) + square / 4) / (count + square);
  return {share, hits == 0 ? 0 : centre - margin, hits == runs ? 1 : centre + margin};
}

Estimate rate_of(const Sample& counts, std::uint32_t messages) {
  if (counts.runs == 0 || messages == 0) return share_of(0, counts.runs);
  const auto runs = static_cast<double>(counts.runs);
  const double exposure = runs * messages;
  const double rate = counts.sum / exposure;
  const double variance = variance_of(counts);
  if (variance == 0) {
    const double unseen = share_of(0, counts.runs).high;
    return {rate, rate * (1 - unseen), rate * (1 - unseen) + unseen * std::max(1.0, rate)};
  }
  const double quantile = student_quantile(counts.runs - 1);
  const double allowance = quantile * quantile * variance / (counts.sum / runs);
  const double centre = counts.sum + allowance / 2;
  const double margin = std::sqrt(allowance * (counts.sum + allowance / 4));
  return {rate, std::max(0.0, centre - margin) / exposure, (centre + margin) / exposure};
}

Estimate Mean::bounds() const {
  return {value, std::max(0.0, value - margin.value_or(0)), value + margin.value_or(0)};
}

std::optional<Mean> mean_of(const Sample& sample) {
  if (sample.runs == 0) return std::nullopt;
  const auto runs = static_cast<double>(sample.runs);
  if (sample.runs == 1) return Mean{sample.sum};
  return Mean{sample.sum / runs,
              student_quantile(sample.runs - 1) * std::sqrt(variance_of(sample) / runs)};
}

}  // namespace acklab::analysis::sweep
