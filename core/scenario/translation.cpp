#include "core/scenario/translation.hpp"

namespace acklab::scenario {

SourceText translated(SourceText source) {
  return source;
}

}  // namespace acklab::scenario
