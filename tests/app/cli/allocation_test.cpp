#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

#include <catch2/catch_test_macros.hpp>

namespace {

TEST_CASE("Blocks of every size keep their contents, whichever thread made or freed them") {
  std::vector<std::vector<std::uint8_t>> blocks(1100);
  bool are_intact = true;
  std::size_t round = 0;
  const auto replace_all = [&] {
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      const auto mark = static_cast<std::uint8_t>(index);
      are_intact =
          are_intact && std::ranges::count(blocks[index], mark) == std::ssize(blocks[index]);
      // Each round has other sizes, and in every third they are all alike.
      blocks[index] = std::vector(round % 3 == 2 ? 24 : (index + round) % blocks.size(), mark);
    }
    ++round;
  };
  while (round < 8) {
    replace_all();
    std::thread(replace_all).join();
  }
  CHECK(are_intact);
}

}  // namespace
