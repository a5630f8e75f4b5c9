#include "driver/system/cleanup.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace driver {
namespace {

void deleteTree(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

/// Returns whether there was one. Its own children then become ours.
bool endChildren() {
  bool found = false;
  std::error_code ignored;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    std::ifstream children(thread.path() / "children");
    for (pid_t child = 0; children >> child;) {
      if (kill(child, SIGKILL) != 0) continue;
      waitpid(child, nullptr, 0);
      found = true;
    }
  }
  return found;
}

}  // namespace

void Cleanup::addPath(const std::string& path) {
  auto held = lock();
  paths_.insert(path);
}

void Cleanup::removePath(const std::string& path) {
  auto held = lock();
  deleteTree(path);
  paths_.erase(path);
}

void Cleanup::addProcess(pid_t process) {
  auto held = lock();
  processes_.insert(process);
}

void Cleanup::forgetProcess(pid_t process) {
  auto held = lock();
  processes_.erase(process);
}

void Cleanup::adoptOrphans() {
  adoptsOrphans_ = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

void Cleanup::abandon() {
  mutex_.lock();
  for (pid_t process : processes_) {
    kill(process, SIGKILL);
    waitpid(process, nullptr, 0);
  }
  while (adoptsOrphans_ && endChildren()) continue;
  for (const std::string& path : paths_) deleteTree(path);
}

}  // namespace driver
