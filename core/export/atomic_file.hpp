#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/scenario/input.hpp"

// Saving a file so that a kill, a power cut or a full disk leaves the old one or the new one,
// whole. The file keeps its permissions, and a symbolic link keeps pointing at it.
namespace acklab::exports {

// The message is ready to show: "out/run.db: cannot be saved: No space left on device".
class CannotSave : public scenario::BadInput {
 public:
  CannotSave(const std::string& path, std::string_view cause);
};

void save_file(const std::string& path, std::string_view bytes);

// For libraries that write to a path. `fill` is given an empty temporary file beside the target;
// if it throws, that is removed and the target stays as it was.
void save_file_with(const std::string& path,
                    const std::function<void(const std::string& temporary_path)>& fill);

}  // namespace acklab::exports
