#pragma once

#include <functional>
#include <string>

#include "core/messaging/world.hpp"

namespace acklab::messaging {

enum class Published : std::uint8_t {
  confirmed,
  unchecked,  // sent, with no confirmation asked for
  failed,
  unknown,  // it may have been stored
};

// Where and how one application publishes.
struct Outlet {
  const std::string& to;
  const scenario::VendorSettings& vendor;
  Duration timeout;
  bool keyed = true;
  // A producer or relay, as opposed to a consumer that forwards. Only its packets get what a
  // [[message]] table says about publishing, and only it has an `after-publish` step.
  bool is_origin = true;
  bool resends_at_once = false;  // with no backoff
};

// The sending half of a broker's client library. It lives in its application's memory.
class Publisher {
 public:
  using Done = std::function<void(Published)>;

  Publisher() = default;
  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;
  virtual ~Publisher() = default;

  virtual void publish(MessageId message, Done done) = 0;

  // For an application that resends without limit: calls `resend` now or, while every try is
  // certain to fail, once that has changed. The futile tries in between are not played.
  virtual void when_worth_resending(MessageId /*message*/, const std::function<void()>& resend) {
    resend();
  }
};

}  // namespace acklab::messaging
