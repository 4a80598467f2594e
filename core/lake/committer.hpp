#pragma once

#include <functional>

#include "core/lake/storage.hpp"

namespace acklab::lake {

// The node that takes commits. It is apart only so that a commit and its reply can be lost.
class LogServer final : public sim::Process {
 public:
  LogServer(sim::Node& own, Storage& of) : node(own), storage(of) {}

  void boot() override {}
  void lose_memory() override {}

  sim::Node& node;
  Storage& storage;
};

// Gets one commit into the log: it claims the next version, and if another has it, checks what the
// winners did and claims the one after. It is part of its node's memory.
class Committer {
 public:
  enum class Result : std::uint8_t { committed, conflict, unknown };

  Committer(sim::Node& node, Storage& storage, sim::Port<LogServer> log)
      : node_(node), storage_(storage), log_(log) {}

  // `read` is the version that the work began from.
  void commit(Commit commit, Version read, std::function<void(Result)> then);

 private:
  void claim();
  void catch_up();
  void time_out();
  bool clashes_with(const Commit& winner) const;
  void record(Event kind) const;
  void finish(Result result);

  sim::Node& node_;
  Storage& storage_;
  sim::Port<LogServer> log_;
  CommitId commit_;
  Version checked_ = 0;
  std::uint32_t claims_ = 0;  // tells a late reply from the one that is awaited
  std::uint32_t timeouts_ = 0;
  sim::Timer timer_;
  std::function<void(Result)> then_;
};

}  // namespace acklab::lake
