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

  // The batch lab's.
  start,
  done,
  failure,
  job_after_delete,
  job_after_statement,
  job_after_commit,

  // The lake lab's.
  commit,
  commit_reply,
  compactor_after_write_of,
  compactor_after_write,
  compactor_after_delete_of,
  compactor_after_delete,
  compactor_after_commit,
  writer_after_write,
  writer_after_commit,
  writer_after_checkpoint,

  first_call,  // and those after it: just after each call that a script makes for one delivery
};

inline constexpr std::uint32_t most_calls = 50;

// From 1.
constexpr Site call_site(std::uint32_t number) {
  return static_cast<Site>(static_cast<std::uint32_t>(Site::first_call) + number - 1);
}

// Zero for any other site.
constexpr std::uint32_t call_number(Site site) {
  return site < Site::first_call
             ? 0
             : static_cast<std::uint32_t>(site) - static_cast<std::uint32_t>(Site::first_call) + 1;
}

// What the subjects at a site are.
enum class Noun : std::uint8_t { message, date, file, batch, none };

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
  std::string_view name;  // a data lab's step has its node's role in front: "job:after-commit"
  Noun noun = Noun::message;

  constexpr std::string_view role() const {
    return name.find(':') == std::string_view::npos ? "" : name.substr(0, name.find(':'));
  }
  // As in a scenario file, where a step that is taken for each file shares its phase's name.
  constexpr std::string_view spelling() const {
    const std::string_view step = name.substr(name.find(':') + 1);
    return step.substr(0, step.find(':'));
  }
};

inline constexpr auto named_sites = std::to_array<SiteInfo>({
    {Site::publish, SiteKind::packet, "publish"},
    {Site::publish_ack, SiteKind::packet, "publish-ack"},
    {Site::deliver, SiteKind::packet, "deliver"},
    {Site::ack, SiteKind::packet, "ack"},
    {Site::ack_reply, SiteKind::packet, "ack-reply"},
    {Site::call, SiteKind::packet, "call"},
    {Site::call_reply, SiteKind::packet, "call-reply"},
    {Site::replicate, SiteKind::packet, "replicate"},
    {Site::fetch, SiteKind::bare_packet, "fetch", Noun::none},
    {Site::replica_fetch, SiteKind::bare_packet, "replica-fetch", Noun::none},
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
    {Site::start, SiteKind::packet, "start", Noun::none},
    {Site::done, SiteKind::packet, "done", Noun::none},
    {Site::failure, SiteKind::packet, "failure", Noun::none},
    {Site::job_after_delete, SiteKind::step, "job:after-delete", Noun::date},
    {Site::job_after_statement, SiteKind::step, "job:after-statement", Noun::date},
    {Site::job_after_commit, SiteKind::step, "job:after-commit", Noun::date},
    {Site::commit, SiteKind::packet, "commit", Noun::none},
    {Site::commit_reply, SiteKind::packet, "commit-reply", Noun::none},
    {Site::compactor_after_write_of, SiteKind::step, "compactor:after-write:file", Noun::file},
    {Site::compactor_after_write, SiteKind::step, "compactor:after-write", Noun::none},
    {Site::compactor_after_delete_of, SiteKind::step, "compactor:after-delete:file", Noun::file},
    {Site::compactor_after_delete, SiteKind::step, "compactor:after-delete", Noun::none},
    {Site::compactor_after_commit, SiteKind::step, "compactor:after-commit", Noun::none},
    {Site::writer_after_write, SiteKind::step, "writer:after-write", Noun::batch},
    {Site::writer_after_commit, SiteKind::step, "writer:after-commit", Noun::batch},
    {Site::writer_after_checkpoint, SiteKind::step, "writer:after-checkpoint", Noun::batch},
});

inline constexpr auto call_names = [] {
  std::array<std::array<char, 8>, most_calls> names{};
  for (std::uint32_t number = 1; number <= most_calls; ++number) {
    const auto tens = static_cast<char>('0' + (number / 10));
    const auto ones = static_cast<char>('0' + (number % 10));
    names[number - 1] = {
        'c', 'a', 'l', 'l', '-', number < 10 ? ones : tens, number < 10 ? '\0' : ones};
  }
  return names;
}();

inline constexpr auto all_sites = [] {
  std::array<SiteInfo, named_sites.size() + most_calls> sites{};
  for (std::size_t index = 0; index < named_sites.size(); ++index)
    sites[index] = named_sites[index];
  for (std::uint32_t number = 1; number <= most_calls; ++number) {
    sites[named_sites.size() + number - 1] = {call_site(number), SiteKind::step,
                                              call_names[number - 1].data()};
  }
  return sites;
}();

constexpr const SiteInfo& info_of(Site site) {
  return all_sites[static_cast<std::size_t>(site)];
}

}  // namespace acklab::sim
