#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace acklab::sim {

// Every kind of packet and step. Faults can strike all but the control packets.
enum class Site : std::uint8_t {
  publish,
  publish_ack,
  deliver,
  ack,
  ack_reply,
  call,
  call_reply,
  replicate,
  fetch,
  replica_fetch,

  handler,
  gateway,

  after_commit,
  after_publish,
  after_store,
  after_confirm,
  before_effect,
  after_effect,
  after_ack,

  nack,
  extend,
  dead_letter,
  extra_copy,
  join,
  assign,
  leave,
  metadata,
  transaction,
  notice,
};

enum class SiteKind : std::uint8_t {
  packet,       // carries subjects, and is named by one of them and an attempt
  bare_packet,  // carries none, and is named by `nth`
  operation,    // can be made to fail
  step,         // a node can crash or freeze here
  control,      // protocol upkeep: it waits out a cut, and no fault can name it
};

struct SiteInfo {
  Site site;
  SiteKind kind;
  std::string_view name;  // as spelled in a scenario file
};

inline constexpr auto all_sites = std::to_array<SiteInfo>({
    {Site::publish, SiteKind::packet, "publish"},
    {Site::publish_ack, SiteKind::packet, "publish-ack"},
    {Site::deliver, SiteKind::packet, "deliver"},
    {Site::ack, SiteKind::packet, "ack"},
    {Site::ack_reply, SiteKind::packet, "ack-reply"},
    {Site::call, SiteKind::packet, "call"},
    {Site::call_reply, SiteKind::packet, "call-reply"},
    {Site::replicate, SiteKind::packet, "replicate"},
    {Site::fetch, SiteKind::bare_packet, "fetch"},
    {Site::replica_fetch, SiteKind::bare_packet, "replica-fetch"},
    {Site::handler, SiteKind::operation, "handler"},
    {Site::gateway, SiteKind::operation, "gateway"},
    {Site::after_commit, SiteKind::step, "after-commit"},
    {Site::after_publish, SiteKind::step, "after-publish"},
    {Site::after_store, SiteKind::step, "after-store"},
    {Site::after_confirm, SiteKind::step, "after-confirm"},
    {Site::before_effect, SiteKind::step, "before-effect"},
    {Site::after_effect, SiteKind::step, "after-effect"},
    {Site::after_ack, SiteKind::step, "after-ack"},
    {Site::nack, SiteKind::control, "nack"},
    {Site::extend, SiteKind::control, "extend"},
    {Site::dead_letter, SiteKind::control, "dead-letter"},
    {Site::extra_copy, SiteKind::control, "extra-copy"},
    {Site::join, SiteKind::control, "join"},
    {Site::assign, SiteKind::control, "assign"},
    {Site::leave, SiteKind::control, "leave"},
    {Site::metadata, SiteKind::control, "metadata"},
    {Site::transaction, SiteKind::control, "transaction"},
    {Site::notice, SiteKind::control, "notice"},
});

constexpr const SiteInfo& info_of(Site site) {
  return all_sites[static_cast<std::size_t>(site)];
}

}  // namespace acklab::sim
