#include "core/export/share/share_line.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/export/plain_text.hpp"
#include "core/export/scenario_file.hpp"
#include "core/export/share/envelope.hpp"
#include "core/scenario/no_folder.hpp"
#include "core/scenario/translation.hpp"

namespace acklab::exports {
namespace {

// In the envelope, each part is its letter, then its name and its text, both as "LENGTH:BYTES".
enum class Part : char { scenario = 's', file = 'f', set = 'o', config = 'c', lane = 'l' };

void put(std::string& bytes, Part part, std::string_view name, std::string_view text) {
  bytes += static_cast<char>(part);
  for (const std::string_view field : {name, text}) {
    bytes.append(std::to_string(field.size())).append(":").append(field);
  }
}

std::string take_field(std::string_view& bytes, const std::string& source) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), size);
  bytes.remove_prefix(static_cast<std::size_t>(end - bytes.data()));
  if (error != std::errc{} || !bytes.starts_with(':') || size >= bytes.size()) {
    scenario::refuse({source}, "share.error.damaged");
  }
  std::string field(bytes.substr(1, size));
  bytes.remove_prefix(size + 1);
  return field;
}

std::string plain_name(std::string_view path) {
  constexpr std::size_t longest = 100;
  const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  return utf8_of(letters_of(name).substr(0, longest));
}

void check_stays_in_folder(const std::string& name, const std::string& source) {
  const std::string printable = utf8_of(letters_of(name));
  if (!is_harmless_name(name) || name != printable) {
    scenario::refuse({source}, "share.error.outside", text::arg("name", printable));
  }
}

std::vector<scenario::Attachment> attachments_of(const scenario::ScenarioFile& file) {
  std::vector<scenario::Attachment> all;
  const auto add = [&](const scenario::Lane& lane) {
    for (const scenario::Attachment& one : lane.scenario.attachments) {
      if (std::ranges::count(all, one.name, &scenario::Attachment::name) == 0) all.push_back(one);
    }
  };
  add(file.base);
  std::ranges::for_each(file.lanes, add);
  return all;
}

}  // namespace

std::string share_line(const RunInputs& inputs) {
  const scenario::ScenarioFile file = load(inputs.source, inputs.options);
  const RunInputs sent = without_credentials(inputs);
  std::string bytes;
  put(bytes, Part::scenario, plain_name(sent.source.name), sent.source.text);
  for (const scenario::Attachment& attachment : attachments_of(file)) {
    check_stays_in_folder(attachment.name, inputs.source.name);
    put(bytes, Part::file, attachment.name, *attachment.text);
  }
  for (const std::string& assignment : sent.options.overrides)
    put(bytes, Part::set, {}, assignment);
  for (const scenario::SourceText& config : sent.options.configs) {
    put(bytes, Part::config, plain_name(config.name), config.text);
  }
  if (!sent.lane.empty()) put(bytes, Part::lane, {}, sent.lane);
  return share::seal(bytes, inputs.source.name);
}

bool has_share_line(std::string_view text) {
  return share::has_envelope(text);
}

bool is_share_argument(const std::string& argument) {
  std::error_code too_long;
  return has_share_line(argument) && !std::filesystem::exists(argument, too_long);
}

RunInputs open_share_line(std::string_view text) {
  const std::string source = text::say("share.source");
  const std::string unsealed = share::unseal(text, source);
  std::string_view bytes = unsealed;
  if (!bytes.starts_with(static_cast<char>(Part::scenario))) {
    scenario::refuse({source}, "share.error.damaged");
  }
  RunInputs inputs;
  inputs.source.folder = scenario::no_folder;
  while (!bytes.empty()) {
    const auto part = static_cast<Part>(bytes.front());
    bytes.remove_prefix(1);
    const std::string name = take_field(bytes, source);
    std::string content = take_field(bytes, source);
    if (part == Part::scenario) {
      inputs.source.name = plain_name(name).empty() ? source : plain_name(name);
      inputs.source.text = std::move(content);
    } else if (part == Part::file) {
      check_stays_in_folder(name, source);
      inputs.source.kept.push_back({name, std::make_shared<const std::string>(std::move(content))});
    } else if (part == Part::set) {
      inputs.options.overrides.push_back(std::move(content));
    } else if (part == Part::config) {
      inputs.options.configs.push_back({plain_name(name), std::move(content)});
    } else if (part == Part::lane) {
      inputs.lane = std::move(content);
    } else {
      scenario::refuse({source}, "share.error.damaged");
    }
  }
  const scenario::ScenarioFile file = load(inputs.source, inputs.options);
  // The sender may have had it in another language.
  const scenario::Lane* lane = inputs.lane.empty() ? nullptr : lane_called(file, inputs.lane);
  inputs.lane = lane == nullptr ? "" : lane->name;
  return inputs;
}

}  // namespace acklab::exports
