// The least that the reference workload can cost: one binary heap of plain events, with no trace,
// no settings and no database.
//
//  - A producer emits N messages, one a millisecond, each with a random key out of 16, to partition
//    key % 4. Every network hop takes 1 to 3 ms.
//  - The broker appends and acks. One ack in 100 is lost. Every send arms a 50 ms timer, which
//    resends unless the ack has arrived.
//  - One consumer per partition takes one message at a time: a hop, 1 ms of work, and a hop for the
//    commit. That is 5 ms against an arrival every 4 ms, so consumers fall behind and drain later.
#include <array>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <queue>
#include <random>
#include <vector>

namespace {

constexpr std::size_t keys = 16;
constexpr std::size_t partitions = 4;
constexpr std::uint64_t millisecond = 1'000'000;  // time is in nanoseconds

enum class Kind : std::uint8_t { emit, append, ack, timer, deliver, process, commit };

struct Message {
  std::uint32_t id;
  std::uint8_t key;
};

struct Event {
  std::uint64_t time;
  std::uint64_t sequence;  // breaks ties in the order of scheduling
  std::uint32_t id;
  std::uint8_t key;
  Kind kind;
};

struct Later {
  bool operator()(const Event& a, const Event& b) const {
    return a.time != b.time ? a.time > b.time : a.sequence > b.sequence;
  }
};

class Floor {
 public:
  Floor(std::uint32_t messages, std::uint64_t seed)
      : messages_(messages), random_(seed), acked_(messages), seen_(messages) {}

  void run() {
    if (messages_ > 0) after(0, Kind::emit, {0, 0});
    while (!heap_.empty()) {
      const Event event = heap_.top();
      heap_.pop();
      now_ = event.time;
      ++events_;
      handle(event.kind, {event.id, event.key});
    }
  }

  void print() const {
    std::printf("{\"messages\":%" PRIu32 ",\"deliveries\":%" PRIu64 ",\"duplicates\":%" PRIu64
                ",\"lost\":%" PRIu64 ",\"order_breaks\":%" PRIu64 ",\"events\":%" PRIu64 "}\n",
                messages_, deliveries_, duplicates_, messages_ - (deliveries_ - duplicates_),
                order_breaks_, events_);
  }

 private:
  void handle(Kind kind, Message message) {
    std::deque<Message>& backlog = backlogs_[message.key % partitions];
    switch (kind) {
      case Kind::emit:
        send({message.id, static_cast<std::uint8_t>(random_() % keys)});
        if (message.id + 1 < messages_) after(millisecond, Kind::emit, {message.id + 1, 0});
        break;
      case Kind::append:
        backlog.push_back(message);
        if (random_() % 100 != 0) after(hop(), Kind::ack, message);
        if (backlog.size() == 1) after(hop(), Kind::deliver, message);
        break;
      case Kind::ack:
        acked_[message.id] = true;
        break;
      case Kind::timer:
        if (!acked_[message.id]) send(message);
        break;
      case Kind::deliver:
        after(millisecond, Kind::process, message);
        break;
      case Kind::process:
        count(message);
        after(hop(), Kind::commit, message);
        break;
      case Kind::commit:
        backlog.pop_front();
        if (!backlog.empty()) after(hop(), Kind::deliver, backlog.front());
        break;
    }
  }

  void count(Message message) {
    ++deliveries_;
    if (seen_[message.id]) {
      ++duplicates_;
    } else if (message.id < newest_[message.key]) {
      ++order_breaks_;
    } else {
      newest_[message.key] = message.id;
    }
    seen_[message.id] = true;
  }

  void send(Message message) {
    after(hop(), Kind::append, message);
    after(50 * millisecond, Kind::timer, message);
  }

  void after(std::uint64_t delay, Kind kind, Message message) {
    heap_.push({now_ + delay, sequence_++, message.id, message.key, kind});
  }

  std::uint64_t hop() { return millisecond + random_() % (2 * millisecond + 1); }

  std::uint32_t messages_;
  std::mt19937_64 random_;
  std::priority_queue<Event, std::vector<Event>, Later> heap_;
  std::array<std::deque<Message>, partitions> backlogs_;  // the front of each is in flight
  std::vector<bool> acked_;
  std::vector<bool> seen_;
  std::array<std::uint32_t, keys> newest_{};
  std::uint64_t now_ = 0;
  std::uint64_t sequence_ = 0;
  std::uint64_t events_ = 0;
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
  Floor floor(static_cast<std::uint32_t>(std::strtoul(argv[1], nullptr, 10)),
              std::strtoull(argv[2], nullptr, 10));
  floor.run();
  floor.print();
}
