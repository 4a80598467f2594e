#include "core/messaging/application/handler.hpp"

namespace acklab::messaging {

enum class Handler::Operation : std::uint8_t {
  work,
  before_effect,
  may_fail,
  after_effect,

  // These do nothing once the handler knows that the message is a repeat.
  append,
  upsert,
  overwrite,
  mark_and_append,
  adjust_balance,
  check_marker,
  mark_or_skip,
  mark,
  claim,
  complete_claim,
  charge,
  notify,
  forward,
};

namespace {

using enum Handler::Operation;

std::vector<Handler::Operation> only(Handler::Operation effect) {
  return {work, before_effect, may_fail, effect, after_effect};
}

std::vector<Handler::Operation> program_of(scenario::HandlerKind kind) {
  using Kind = scenario::HandlerKind;
  switch (kind) {
    case Kind::append:
      return only(append);
    case Kind::upsert:
      return only(upsert);
    case Kind::overwrite:
      return only(overwrite);
    case Kind::dedup:
      return only(mark_and_append);
    case Kind::mark_first:
      return {mark_or_skip, work, before_effect, may_fail, append, after_effect};
    case Kind::mark_last:
      return {check_marker, work, before_effect, may_fail, append, after_effect, mark};
    case Kind::balance:
      return only(adjust_balance);
    case Kind::notify:
      return only(notify);
    case Kind::charge:
      return only(charge);
    case Kind::claim:
      return {claim, work, before_effect, may_fail, charge, after_effect, complete_claim};
    case Kind::forward:
      break;
  }
  return only(forward);
}

}  // namespace

Handler::Handler(const Workbench& bench, Done done)
    : bench_(bench), done_(std::move(done)), program_(program_of(bench.settings.handler)) {}

void Handler::start(MessageId message) {
  message_ = message;
  next_ = 0;
  outcome_ = Outcome::applied;
  holds_claim_ = false;
  proceed();
}

void Handler::proceed() {
  while (next_ < program_.size() && outcome_ != Outcome::failed) {
    if (perform(program_[next_++]) == Progress::waiting) return;
  }
  if (outcome_ == Outcome::failed && holds_claim_) {
    bench_.business.release_claim(bench_.node, message_);
  }
  done_(outcome_);
}

Handler::Progress Handler::perform(Operation operation) {
  switch (operation) {
    case Operation::work:
      bench_.node.after(
          bench_.world.messages().extras(message_).work.value_or(bench_.settings.work),
          [this] { proceed(); });
      return Progress::waiting;
    case Operation::before_effect:
      return pass(Site::before_effect);
    case Operation::after_effect:
      return pass(Site::after_effect);
    case Operation::may_fail:
      if (bench_.node.fails(Site::handler, message_, bench_.node.id())) outcome_ = Outcome::failed;
      return Progress::done;
    default:
      return outcome_ == Outcome::skipped ? Progress::done : change_state(operation);
  }
}

Handler::Progress Handler::pass(Site step) {
  return bench_.node.passes(step, message_, [this] { proceed(); }) ? Progress::done
                                                                   : Progress::waiting;
}

Handler::Progress Handler::change_state(Operation operation) {
  Business& business = bench_.business;
  Node& node = bench_.node;
  switch (operation) {
    case Operation::append:
      outcome_ = business.append(node, message_);
      break;
    case Operation::upsert:
      outcome_ = business.upsert(node, message_);
      break;
    case Operation::overwrite:
      outcome_ = business.overwrite(node, message_);
      break;
    case Operation::mark_and_append:
      outcome_ = business.append_once(node, message_);
      break;
    case Operation::adjust_balance:
      outcome_ = business.adjust_balance(node, message_);
      break;
    case Operation::check_marker:
      if (business.is_marked(message_)) outcome_ = Outcome::skipped;
      break;
    case Operation::mark_or_skip:
      if (!business.mark(node, message_)) outcome_ = Outcome::skipped;
      break;
    case Operation::mark:
      business.mark(node, message_);
      break;
    case Operation::claim:
      take_claim();
      return outcome_ == Outcome::failed ? Progress::waiting : Progress::done;
    case Operation::complete_claim:
      business.complete_claim(node, message_);
      break;
    case Operation::charge:
      call_gateway(bench_.world.scenario.gateway.idempotency_key);
      return Progress::waiting;
    case Operation::notify:
      call_gateway(scenario::IdempotencyKey::none);
      return Progress::waiting;
    default:
      forward();
      return Progress::waiting;
  }
  return Progress::done;
}

void Handler::take_claim() {
  const store::Claim found =
      bench_.business.claim(bench_.node, message_, bench_.settings.claim_ttl);
  holds_claim_ = found == store::Claim::taken || found == store::Claim::taken_over;
  if (found == store::Claim::done) outcome_ = Outcome::skipped;
  if (found != store::Claim::held) return;
  note_problem(bench_.node, Problem::claim_held, message_);
  outcome_ = Outcome::failed;
  // Being refused takes the handler's time too, or its retries would all fall in one instant.
  bench_.node.after(bench_.settings.work, [this] { proceed(); });
}

void Handler::call_gateway(scenario::IdempotencyKey keying) {
  bench_.gateway->call(message_, keying, [this](GatewayReply reply) {
    if (reply.problem) {
      outcome_ = Outcome::failed;
    } else if (reply.is_replayed && !holds_claim_) {
      outcome_ = Outcome::skipped;
    }
    proceed();
  });
}

void Handler::forward() {
  bench_.output->publish(message_, [this](Published published) {
    if (published == Published::failed || published == Published::unknown) {
      outcome_ = Outcome::failed;
    }
    // Not from inside the client library, which may be in the middle of its own work.
    bench_.node.after({}, [this] { proceed(); });
  });
}

}  // namespace acklab::messaging
