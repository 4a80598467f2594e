#pragma once

#include <functional>
#include <span>
#include <stdexcept>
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

  std::string_view cause() const { return cause_.what(); }

 private:
  std::runtime_error cause_;  // a string that is copied without throwing
};

void save_file(const std::string& path, std::string_view bytes);

struct FileToSave {
  std::string path;
  std::string_view bytes;
};

// Files that belong together. None is replaced until all are on the disk, and then they are in
// order.
void save_files(std::span<const FileToSave> files);

// For what is too long to hold in memory. If `fill` throws, the file stays as it was.
using Append = std::function<void(std::string_view bytes)>;
void save_file_with(const std::string& path, const std::function<void(const Append&)>& fill);

}  // namespace acklab::exports
