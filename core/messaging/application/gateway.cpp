#include "core/messaging/application/gateway.hpp"

#include <algorithm>

#include "core/messaging/backoff.hpp"
#include "core/text/letters.hpp"

namespace acklab::messaging {
namespace {

constexpr std::ptrdiff_t longest_key = 255;
constexpr std::size_t uuid_length = 36;

bool is_worth_retrying(Problem problem) {
  return problem == Problem::call_timeout || problem == Problem::http_500 ||
         problem == Problem::idempotency_key_in_use;
}

// As Stripe's Ruby library waits.
Duration retry_wait(std::uint32_t retry, sim::Luck luck) {
  const Duration shortest = sim::milliseconds(500);
  const Duration ceiling = exponential(shortest, sim::seconds(5), retry);
  return std::max(shortest, luck.between(ceiling / 2, ceiling));
}

}  // namespace

Gateway::Gateway(World& world)
    : world_(world),
      settings_(world.scenario.gateway),
      node_(world.simulation.node(world.topology.cast.nodes_of(scenario::Role::gateway).front())) {
  world.simulation.host(node_.id(), *this);
}

Gateway::Key Gateway::key_of(const Call& call) const {
  return {world_.topology.group_of(call.caller.node()), call.idempotency_key};
}

void Gateway::on_call(const Call& call) {
  if (!call.idempotency_key.empty()) {
    if (const auto answer = answer_from_key(call)) {
      reply(call, *answer);
      return;
    }
    running_.insert(key_of(call));
  }
  node_.after(settings_.work, [this, call] { execute(call); });
}

std::optional<GatewayReply> Gateway::answer_from_key(const Call& call) {
  if (text::count_letters(call.idempotency_key) > longest_key) {
    return GatewayReply{Problem::idempotency_key_too_long};
  }
  if (running_.contains(key_of(call))) return GatewayReply{Problem::idempotency_key_in_use};
  const auto found = saved_.find(key_of(call));
  if (found == saved_.end() || found->second.expires <= node_.now()) return std::nullopt;

  const Saved& saved = found->second;
  if (saved.amount != world_.messages().amount(call.message) ||
      saved.body != world_.messages().body(call.message)) {
    return GatewayReply{Problem::idempotency_error};
  }
  node_.record(
      {.kind = Event::reply_replayed, .peer = call.caller.node(), .subject = call.message});
  return GatewayReply{saved.reply.problem, true};
}

void Gateway::execute(const Call& call) {
  const bool fails = node_.fails(Site::gateway, call.message, call.caller.node());
  if (!fails || settings_.charges_on_error) {
    world_.note_accepted(node_, call.caller.node(), call.message);
  }
  const GatewayReply answer{fails ? std::optional(Problem::http_500) : std::nullopt};
  if (!call.idempotency_key.empty()) {
    running_.erase(key_of(call));
    saved_[key_of(call)] = {world_.messages().amount(call.message),
                            world_.messages().body(call.message), answer,
                            node_.now() + settings_.key_ttl};
  }
  reply(call, answer);
}

void Gateway::reply(const Call& call, GatewayReply answer) {
  node_.send(Site::call_reply, call.message, call.caller,
             [id = call.id, answer](GatewayClient& client) { client.on_reply(id, answer); });
}

GatewayClient::GatewayClient(World& world, Node& node, Port<Gateway> gateway)
    : world_(world), settings_(world.scenario.gateway), node_(node), gateway_(gateway) {}

void GatewayClient::call(MessageId message, scenario::IdempotencyKey keying, Done done) {
  send({.message = message, .keying = keying, .done = std::move(done)});
}

void GatewayClient::call_with_key(MessageId message, std::string key, Done done) {
  send({.message = message, .own_key = std::move(key), .done = std::move(done)});
}

std::string GatewayClient::key_for(const Pending& pending) {
  switch (pending.keying) {
    case scenario::IdempotencyKey::message_id:
      return settings_.key_prefix + std::to_string(pending.message.value);
    case scenario::IdempotencyKey::key:
      return settings_.key_prefix +
             world_.messages().key_text(world_.messages().key(pending.message));
    case scenario::IdempotencyKey::per_attempt: {
      std::string uuid = std::to_string(world_.unique_number());
      uuid.resize(uuid_length, '-');
      return settings_.key_prefix + uuid;
    }
    case scenario::IdempotencyKey::none:
      break;
  }
  return pending.own_key;
}

void GatewayClient::send(Pending pending) {
  const CallId id{calls_++};
  node_.send(Site::call, pending.message, gateway_,
             [call = Gateway::Call{id, pending.message, key_for(pending), node_.port(*this)}](
                 Gateway& gateway) { gateway.on_call(call); });
  pending.timeout = node_.timer(node_.now() + settings_.timeout,
                                [this, id] { on_reply(id, {Problem::call_timeout}); });
  pending_.emplace(id, std::move(pending));
}

void GatewayClient::on_reply(CallId id, GatewayReply reply) {
  auto entry = pending_.extract(id);
  if (entry.empty()) return;
  Pending& pending = entry.mapped();
  pending.timeout.cancel();
  if (reply.problem) note_problem(node_, *reply.problem, pending.message, gateway_.node());
  if (reply.problem && is_worth_retrying(*reply.problem) && pending.retries < settings_.retries) {
    const Duration wait = retry_wait(
        pending.retries, node_.luck(sim::Purpose::backoff, pending.message, pending.retries));
    ++pending.retries;
    node_.after(wait, [this, again = std::move(pending)]() mutable { send(std::move(again)); });
    return;
  }
  // A replay of this very call's first try is not news to the caller.
  pending.done({reply.problem, reply.is_replayed && pending.retries == 0});
}

}  // namespace acklab::messaging
