#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/scenario/reading/assignments.hpp"

namespace acklab::scenario {

struct Property {
  std::string key;
  std::string value;
  std::uint32_t line = 0;  // where it begins
  bool is_continued = false;
};

// The syntax of java.util.Properties.
std::vector<Property> parse_properties(const SourceText& source);

bool is_modelled(const Property& property);

// Adds the settings of a Kafka configuration that are modelled, and warns of the rest. Such files
// hold credentials, so no value is ever quoted, nor a key that might be a stray piece of one.
void read_kafka_config(const SourceText& source, Assignments& assignments, Warnings& warnings);

}  // namespace acklab::scenario
