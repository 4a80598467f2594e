#pragma once

#include "core/lake/storage.hpp"

// Those who come to the table at set times, and add nothing to it.
namespace acklab::lake {

// Finds the files, and opens them a moment later. A crash ends the reads that are under way.
class Reader final : public sim::Process {
 public:
  Reader(sim::Node& node, Storage& storage) : node_(node), storage_(storage) {}

  void boot() override;
  void lose_memory() override {}

 private:
  void begin(const scenario::PlannedRead& planned);

  sim::Node& node_;
  Storage& storage_;
  std::uint32_t begun_ = 0;
};

// Deletes orphans, and the files that left the table long enough ago.
class Cleaner final : public sim::Process {
 public:
  Cleaner(sim::Node& node, Storage& storage) : node_(node), storage_(storage) {}

  void boot() override;
  void lose_memory() override {}

 private:
  void clean();

  sim::Node& node_;
  Storage& storage_;
  bool is_done_ = false;
};

}  // namespace acklab::lake
