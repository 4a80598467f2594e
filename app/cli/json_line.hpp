#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace acklab::cli {

using Json = nlohmann::ordered_json;

inline std::string line_of(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace acklab::cli
