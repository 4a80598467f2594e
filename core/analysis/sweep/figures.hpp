#pragma once

#include <optional>
#include <string>

#include "core/analysis/sweep/statistics.hpp"

// Estimates as people read them: to three digits, which is more than most are sure of.
namespace acklab::analysis::sweep {

std::string figure_words(double number);                  // "0.0384", "12.5", "30,016"
std::string percent_words(double share);                  // "1.02%"
std::string share_words(const Estimate& share);           // "1.02% (0.93 to 1.11)"
std::string mean_words(const std::optional<Mean>& mean);  // "16.2 ±0.3"

}  // namespace acklab::analysis::sweep
