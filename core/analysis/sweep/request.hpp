#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a sweep is asked to cover, as people write it. Each function throws scenario::BadInput.
namespace acklab::analysis::sweep {

// docs/sweep.md states the same figures.
namespace limits {
inline constexpr std::uint64_t rows = 1000;
inline constexpr std::uint64_t runs = 100'000'000;
inline constexpr std::uint64_t messages = 10'000'000'000;  // over all runs
}  // namespace limits

struct Seeds {
  std::uint64_t first = 1;
  std::uint64_t count = 1000;

  std::uint64_t last() const { return first + count - 1; }
};

// "1..10000", both included.
Seeds read_seeds(std::string_view text);

struct Variation {
  std::string key;
  std::vector<std::string> values;
};

// Each is "key=a,b,c". A value with a comma in it goes in quotes.
std::vector<Variation> read_variations(const std::vector<std::string>& texts);

// A value of each variation, in every combination; the last changes fastest.
std::vector<std::vector<std::string>> combinations_of(const std::vector<Variation>& variations);

// One of those as assignments for --set.
std::vector<std::string> assignments_of(const std::vector<Variation>& variations,
                                        const std::vector<std::string>& values);

// `messages` is the sum of the rows' workloads.
void check_size(Seeds seeds, std::uint64_t rows, std::uint64_t messages);

}  // namespace acklab::analysis::sweep
