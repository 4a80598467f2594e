#include "core/analysis/parallel.hpp"

#include <atomic>
#include <latch>
#include <stdexcept>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace acklab::analysis {
namespace {

TEST_CASE("Jobs are taken in order on the caller's thread, however many threads do them") {
  const unsigned threads = GENERATE(0U, 1U, 5U);
  const std::size_t count = GENERATE(0U, 3U, 9000U);
  std::size_t in_order = 0;
  const auto caller = std::this_thread::get_id();
  CHECK(run_jobs(
      count, threads, [](std::size_t index, unsigned) { return index * 3; },
      [&](std::size_t index, std::size_t result) {
        return index == in_order++ && result == index * 3 && std::this_thread::get_id() == caller;
      }));
  CHECK(in_order == count);
}

TEST_CASE("Jobs run side by side, each thread under its own number") {
  std::latch together(3);
  unsigned seen = 0;
  const auto work = [&](std::size_t, unsigned thread) {
    together.arrive_and_wait();
    return thread;
  };
  run_jobs(3, 3, work, [&](std::size_t, unsigned thread) {
    seen |= 1U << thread;
    return true;
  });
  CHECK(seen == 0b111);
}

TEST_CASE("Once the caller has had enough, few more jobs are done") {
  std::atomic<std::size_t> done = 0;
  CHECK_FALSE(run_jobs(
      SIZE_MAX, 3, [&](std::size_t, unsigned) { return ++done; },
      [](std::size_t index, std::size_t) { return index < 10; }));
  CHECK(done < 5000);
}

TEST_CASE("What a job throws reaches the caller in its turn") {
  std::size_t taken = 0;
  const auto work = [](std::size_t index, unsigned) {
    if (index >= 7) throw std::runtime_error("no");
    return index;
  };
  CHECK_THROWS_AS(run_jobs(100, 4, work, [&](std::size_t, std::size_t) { return ++taken > 0; }),
                  std::runtime_error);
  CHECK(taken == 7);
}

}  // namespace
}  // namespace acklab::analysis
