#pragma once

#include "core/lake/committer.hpp"

namespace acklab::lake {

// Rewrites all that a reader would see as fewer files. A retry starts afresh, and knows nothing of
// what the try before it left.
class Compactor final : public sim::Process {
 public:
  Compactor(sim::Node& node, Storage& storage, sim::Port<LogServer> log)
      : node_(node), storage_(storage), settings_(storage.settings().compaction), log_(log) {}

  void boot() override;
  void lose_memory() override { memory_.reset(); }

 private:
  struct Memory {
    Memory(sim::Node& node, Storage& storage, sim::Port<LogServer> log)
        : committer(node, storage, log) {}

    Committer committer;
    Version read = 0;
    std::vector<Sale> rows;
    std::vector<FileId> old_files;
    std::vector<FileId> new_files;
  };

  void begin();
  bool read(std::vector<FileId> files);
  void write_next();
  void choose_old_files();
  void delete_from(std::size_t index);
  void commit();
  void end();
  void fail();

  sim::Node& node_;
  Storage& storage_;
  const scenario::CompactionSettings& settings_;
  sim::Port<LogServer> log_;

  // What its scheduler knows, which outlasts a crash.
  std::uint32_t tries_ = 0;
  Hand hand_;
  bool is_under_way_ = false;

  std::optional<Memory> memory_;
};

}  // namespace acklab::lake
