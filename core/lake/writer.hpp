#pragma once

#include "core/lake/committer.hpp"

namespace acklab::lake {

// The streaming job: for each micro-batch a file, a commit and then a checkpoint. After a crash it
// carries on from the checkpoint.
class Writer final : public sim::Process {
 public:
  Writer(sim::Node& node, Storage& storage, sim::Port<LogServer> log)
      : node_(node), storage_(storage), settings_(storage.settings().writer), log_(log) {}

  // It takes effect as the next batch begins.
  void wipe_checkpoint() { is_wiped_ = true; }

  void boot() override;
  void lose_memory() override { committer_.reset(); }

 private:
  void await_batch();
  void begin_batch();
  void commit(const Hand& hand, FileId file, Version read);
  void save_checkpoint(const Hand& hand);

  sim::Node& node_;
  Storage& storage_;
  const scenario::WriterSettings& settings_;
  sim::Port<LogServer> log_;

  // These outlast a crash.
  std::uint32_t batch_ = 1;  // its place in the source
  BatchMark mark_{1, 1};
  std::uint32_t attempts_ = 0;
  bool is_wiped_ = false;

  std::optional<Committer> committer_;
};

}  // namespace acklab::lake
