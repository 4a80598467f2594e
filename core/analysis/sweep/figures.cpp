#include "core/analysis/sweep/figures.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/analysis/words.hpp"
#include "core/text/catalogue.hpp"
#include "core/text/numbers.hpp"

namespace acklab::analysis::sweep {
namespace {

int decimals_of(double number) {
  return number >= 100 || number <= 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(number)));
}

}  // namespace

std::string figure_words(double number) {
  const int decimals = decimals_of(number);
  if (decimals == 0) return number_words(std::llround(number));
  std::string digits = fmt::format("{:.{}f}", number, decimals);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return text::with_decimal_mark(digits);
}

std::string percent_words(double share) {
  return text::say("sweep.percent", text::arg("value", figure_words(share * 100)));
}

std::string share_words(const Estimate& share) {
  return text::say("sweep.estimate", text::arg("value", percent_words(share.value)),
                   text::arg("low", figure_words(share.low * 100)),
                   text::arg("high", figure_words(share.high * 100)));
}

std::string mean_words(const std::optional<Mean>& mean) {
  if (!mean) return text::say("sweep.no_value");
  if (mean->margin.value_or(0) == 0) return figure_words(mean->value);
  // No finer than the value's last digit, and never understated.
  const double digit = std::pow(10, -decimals_of(mean->value));
  const double margin = std::ceil(*mean->margin / digit) * digit;
  return text::say("sweep.mean", text::arg("value", figure_words(mean->value)),
                   text::arg("margin", figure_words(margin)));
}

}  // namespace acklab::analysis::sweep
