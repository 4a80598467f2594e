#include "core/export/atomic_file.hpp"

#include <cerrno>
#include <deque>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace acklab::exports {
namespace {

namespace fs = std::filesystem;

constexpr const char* open_files = "/proc/self/fd/";
constexpr std::size_t bytes_in_a_write = 1U << 16U;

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

// A temporary file that takes the target's place on commit(), and is removed otherwise. Where the
// file system allows, it has no name until it is whole, so that even a kill leaves nothing behind.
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
#ifdef O_TMPFILE
    if (::access(open_files, F_OK) == 0) {
      descriptor_ = ::open(folder().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
      if (descriptor_ >= 0) return;
    }
#endif
    take_a_name([&](const char* name) {
      return descriptor_ = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    });
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) refuse(path_, errno);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  // After this, nothing more needs room on the disk.
  void finish() {
    if (replaces_) {
      // Either may be refused: only root gives files away, and some file systems have no modes.
      [[maybe_unused]] const int owned = ::fchown(descriptor_, old_.st_uid, old_.st_gid);
      ::fchmod(descriptor_, old_.st_mode & 0777U);
    }
    check(::fsync(descriptor_));
    if (!temporary_.empty()) return;
    const std::string nameless = open_files + std::to_string(descriptor_);
    take_a_name([&](const char* name) {
      return ::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
  }

  void commit() {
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

  // `create` fails with EEXIST if the name is taken.
  void take_a_name(const std::function<int(const char*)>& create) {
    for (int attempt = 0; temporary_.empty(); ++attempt) {
      const fs::path name = folder() / fmt::format(".acklab-{}-{}.tmp", ::getpid(), attempt);
      if (create(name.c_str()) >= 0) {
        temporary_ = name;
      } else if (errno != EEXIST) {
        refuse(path_, errno);
      }
    }
  }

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
    : BadInput(scenario::remark({path}, "save.failed", text::arg("cause", cause))),
      cause_(std::string(cause)) {}

void save_file(const std::string& path, std::string_view bytes) {
  const FileToSave file{path, bytes};
  save_files({&file, 1});
}

void save_files(std::span<const FileToSave> files) {
  std::deque<Replacement> replacements;
  for (const FileToSave& file : files) replacements.emplace_back(file.path).write(file.bytes);
  for (Replacement& replacement : replacements) replacement.finish();
  for (Replacement& replacement : replacements) replacement.commit();
}

void save_file_with(const std::string& path, const std::function<void(const Append&)>& fill) {
  Replacement replacement(path);
  std::string pending;
  fill([&](std::string_view bytes) {
    pending += bytes;
    if (pending.size() < bytes_in_a_write) return;
    replacement.write(pending);
    pending.clear();
  });
  replacement.write(pending);
  replacement.finish();
  replacement.commit();
}

}  // namespace acklab::exports
