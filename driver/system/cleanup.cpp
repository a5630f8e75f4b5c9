#include "driver/system/cleanup.h"

#include <sys/wait.h>

#include <csignal>
#include <filesystem>

namespace driver {
namespace {

void deleteTree(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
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

void Cleanup::abandon() {
  mutex_.lock();
  for (pid_t process : processes_) {
    kill(process, SIGKILL);
    waitpid(process, nullptr, 0);
  }
  for (const std::string& path : paths_) deleteTree(path);
}

}  // namespace driver
