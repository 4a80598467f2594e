#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/messaging/world.hpp"

namespace acklab::messaging {

class GatewayClient;
using CallId = sim::Id<struct CallTag, std::uint32_t>;

struct GatewayReply {
  std::optional<Problem> problem;
  bool is_replayed = false;
};

// An outside service in the manner of Stripe's API: what it does cannot be rolled back.
class Gateway final : public sim::Process {
 public:
  struct Call {
    CallId id;
    MessageId message;
    std::string idempotency_key;  // empty for none
    Port<GatewayClient> caller;
  };

  explicit Gateway(World& world);

  Port<Gateway> port() { return node_.lasting_port(*this); }
  void on_call(const Call& call);

  void boot() override {}
  void lose_memory() override { running_.clear(); }

 private:
  // Each group is an account of its own, and keys are scoped to the account.
  using Key = std::pair<GroupId, std::string>;
  struct Saved {
    scenario::Money amount = 0;
    scenario::BodyId body;
    GatewayReply reply;
    Instant expires;
  };

  Key key_of(const Call& call) const;
  std::optional<GatewayReply> answer_from_key(const Call& call);
  void execute(const Call& call);
  void reply(const Call& call, GatewayReply answer);

  World& world_;
  const scenario::GatewaySettings& settings_;
  Node& node_;
  std::map<Key, Saved> saved_;
  std::set<Key> running_;
};

// The gateway's client library, with its timeout and retries.
class GatewayClient {
 public:
  using Done = std::function<void(GatewayReply)>;

  GatewayClient(World& world, Node& node, Port<Gateway> gateway);

  void call(MessageId message, scenario::IdempotencyKey keying, Done done);
  void call_with_key(MessageId message, std::string key, Done done);  // empty for none
  void on_reply(CallId id, GatewayReply reply);

 private:
  struct Pending {
    MessageId message;
    scenario::IdempotencyKey keying{};
    std::string own_key;
    std::uint32_t retries = 0;
    Done done;
    Timer timeout;
  };

  void send(Pending pending);
  std::string key_for(const Pending& pending);

  World& world_;
  const scenario::GatewaySettings& settings_;
  Node& node_;
  Port<Gateway> gateway_;
  std::map<CallId, Pending> pending_;
  std::uint32_t calls_ = 0;
};

}  // namespace acklab::messaging
