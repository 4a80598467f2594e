// The workload of floor.cpp on ns-3's core scheduler alone, without its packet or network models.
#include <array>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <random>
#include <vector>

#include <ns3/nstime.h>
#include <ns3/simulator.h>

namespace {

using ns3::Simulator;

constexpr std::size_t keys = 16;
constexpr std::size_t partitions = 4;

struct Message {
  std::uint32_t id;
  std::uint8_t key;
};

class Model {
 public:
  Model(std::uint32_t messages, std::uint64_t seed)
      : messages_(messages), random_(seed), acked_(messages), seen_(messages) {}

  void run() {
    if (messages_ > 0) Simulator::ScheduleNow(&Model::emit, this, 0U);
    Simulator::Run();
  }

  void print() const {
    std::printf("{\"messages\":%" PRIu32 ",\"duplicates\":%" PRIu64 ",\"lost\":%" PRIu64
                ",\"order_breaks\":%" PRIu64 "}\n",
                messages_, duplicates_, messages_ - (deliveries_ - duplicates_), order_breaks_);
  }

 private:
  ns3::Time hop() { return ns3::NanoSeconds(1'000'000 + (random_() % 2'000'001)); }

  void emit(std::uint32_t id) {
    send({id, static_cast<std::uint8_t>(random_() % keys)});
    if (id + 1 < messages_) Simulator::Schedule(millisecond_, &Model::emit, this, id + 1);
  }
  void send(Message message) {
    Simulator::Schedule(hop(), &Model::append, this, message);
    Simulator::Schedule(timeout_, &Model::time_out, this, message);
  }
  void ack(Message message) { acked_[message.id] = true; }
  void time_out(Message message) {
    if (!acked_[message.id]) send(message);
  }

  void append(Message message) {
    std::deque<Message>& backlog = backlogs_[message.key % partitions];
    backlog.push_back(message);
    if (random_() % 100 != 0) Simulator::Schedule(hop(), &Model::ack, this, message);
    if (backlog.size() == 1) Simulator::Schedule(hop(), &Model::deliver, this, message);
  }
  void commit(Message message) {
    std::deque<Message>& backlog = backlogs_[message.key % partitions];
    backlog.pop_front();
    if (!backlog.empty()) Simulator::Schedule(hop(), &Model::deliver, this, backlog.front());
  }

  void deliver(Message message) {
    Simulator::Schedule(millisecond_, &Model::process, this, message);
  }
  void process(Message message) {
    ++deliveries_;
    if (seen_[message.id]) {
      ++duplicates_;
    } else if (message.id < newest_[message.key]) {
      ++order_breaks_;
    } else {
      newest_[message.key] = message.id;
    }
    seen_[message.id] = true;
    Simulator::Schedule(hop(), &Model::commit, this, message);
  }

  ns3::Time millisecond_ = ns3::MilliSeconds(1);
  ns3::Time timeout_ = ns3::MilliSeconds(50);
  std::uint32_t messages_;
  std::mt19937_64 random_;
  std::vector<bool> acked_;
  std::vector<bool> seen_;
  std::array<std::deque<Message>, partitions> backlogs_;  // the front of each is in flight
  std::array<std::uint32_t, keys> newest_{};
  std::uint64_t deliveries_ = 0;
  std::uint64_t duplicates_ = 0;
  std::uint64_t order_breaks_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s MESSAGES SEED\n", argv[0]);
    return 2;
  }
  Model model(static_cast<std::uint32_t>(std::strtoul(argv[1], nullptr, 10)),
              std::strtoull(argv[2], nullptr, 10));
  model.run();
  model.print();
  Simulator::Destroy();
}
