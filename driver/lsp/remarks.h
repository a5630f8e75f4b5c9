#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "driver/options/options.h"
#include "support/diagnostics.h"

namespace driver {
class Cleanup;
}

namespace driver::lsp {

/// Finds the optimiser's remarks on a thread and in a process of their own, so that no answer has to wait for them.
class RemarkFinder {
 public:
  struct Job {
    std::string path;
    std::string text;
    Language language;
    std::vector<std::string> flags;
    /// Called on the finder's thread.
    std::function<void(const std::vector<support::Message>& remarks)> deliver;
  };

  explicit RemarkFinder(Cleanup& cleanup) : cleanup_(cleanup) {}

  /// Replaces any job for the same file that has not started. Work starts once the typing has paused.
  void request(Job job);

 private:
  void work(const std::stop_token& stop);
  std::vector<support::Message> find(const Job& job);

  Cleanup& cleanup_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::string, Job> jobs_;  ///< By path.
  size_t requests_ = 0;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace driver::lsp
