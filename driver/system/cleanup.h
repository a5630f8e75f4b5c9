#pragma once

#include <sys/types.h>

#include <mutex>
#include <set>
#include <string>

namespace driver {

/// The temporary files and child processes that must not outlive this run, even if it is interrupted.
///
/// Whoever creates one holds lock() until it is listed, so that abandon() never misses it.
class Cleanup {
 public:
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }

  void addPath(const std::string& path);
  /// Deletes the file or folder, if it is still there, and forgets it.
  void removePath(const std::string& path);

  /// `process` is as for kill(): a negative number names a process group.
  void addProcess(pid_t process);
  void forgetProcess(pid_t process);

  /// From now on, a descendant whose parent ends becomes our child, even if it has left its process group.
  void adoptOrphans();

  /// Ends every child and deletes every path. Keeps the lock for good: the caller is about to exit.
  void abandon();

 private:
  std::recursive_mutex mutex_;
  std::set<std::string> paths_;
  std::set<pid_t> processes_;
  bool adoptsOrphans_ = false;
};

}  // namespace driver
