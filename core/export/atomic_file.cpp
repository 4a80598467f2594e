#include "core/export/atomic_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace acklab::exports {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& path, int error) {
  throw CannotSave(path, std::generic_category().message(error));
}

// Unlike fs::canonical, this also follows a link whose target does not exist yet.
fs::path follow_links(const std::string& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  for (int followed = 0; followed < most_links; ++followed) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  refuse(path, ELOOP);
}

// A temporary file that takes the target's place on commit(), and is removed otherwise.
class Replacement {
 public:
  explicit Replacement(const std::string& path) : path_(path), target_(follow_links(path)) {
    replaces_ = ::stat(path.c_str(), &old_) == 0;
    if (replaces_) {
      if (S_ISDIR(old_.st_mode)) refuse(path_, EISDIR);
      if (!S_ISREG(old_.st_mode)) throw CannotSave(path_, text::phrase("save.not_a_file"));
      // Renaming asks only the folder, and would replace a file that its owner made read-only.
      check(::access(path.c_str(), W_OK));
    }
    const mode_t mode = replaces_ ? 0600 : 0666;
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
      const std::string name = std::to_string(::getpid()) + "-" + std::to_string(attempt);
      temporary_ = folder() / (".acklab-" + name + ".tmp");
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (descriptor_ < 0 && errno != EEXIST) refuse(path_, errno);
    }
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  std::string temporary_path() const { return temporary_.string(); }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) refuse(path_, errno);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  void commit() {
    if (replaces_) {
      // Either may be refused: only root gives files away, and some file systems have no modes.
      [[maybe_unused]] const int owned = ::fchown(descriptor_, old_.st_uid, old_.st_gid);
      ::fchmod(descriptor_, old_.st_mode & 0777U);
    }
    check(::fsync(descriptor_));
    check(::rename(temporary_.c_str(), target_.c_str()));
    temporary_.clear();

    // The new name is durable once the folder is. The file is in place whatever this returns.
    const int listing = ::open(folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (listing < 0) return;
    ::fsync(listing);
    ::close(listing);
  }

 private:
  fs::path folder() const { return target_.has_parent_path() ? target_.parent_path() : "."; }

  void check(int result) const {
    if (result != 0) refuse(path_, errno);
  }

  std::string path_;  // as the user spelled it, for messages
  fs::path target_;
  fs::path temporary_;
  struct stat old_{};
  bool replaces_ = false;
  int descriptor_ = -1;
};

}  // namespace

CannotSave::CannotSave(const std::string& path, std::string_view cause)
    : BadInput(scenario::remark({path}, "save.failed", text::arg("cause", cause))) {}

void save_file(const std::string& path, std::string_view bytes) {
  Replacement replacement(path);
  replacement.write(bytes);
  replacement.commit();
}

void save_file_with(const std::string& path,
                    const std::function<void(const std::string& temporary_path)>& fill) {
  Replacement replacement(path);
  fill(replacement.temporary_path());
  replacement.commit();
}

}  // namespace acklab::exports
