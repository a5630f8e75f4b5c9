#include "driver/lsp/remarks.h"

#include <cstdio>
#include <filesystem>

#include "driver/system/files.h"
#include "driver/system/process.h"
#include "driver/text/text.h"

namespace driver::lsp {
namespace {

constexpr std::chrono::milliseconds typingPause(300);
constexpr std::chrono::seconds timeLimit(10);

}  // namespace

void RemarkFinder::request(Job job) {
  std::lock_guard held(mutex_);
  std::string path = job.path;
  jobs_.insert_or_assign(path, std::move(job));
  ++requests_;
  changed_.notify_one();
}

void RemarkFinder::work(const std::stop_token& stop) {
  std::unique_lock held(mutex_);
  while (changed_.wait(held, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
    size_t seen = requests_;
    if (changed_.wait_for(held, stop, typingPause, [&] { return requests_ != seen; }) || stop.stop_requested()) {
      continue;
    }
    Job job = std::move(jobs_.extract(jobs_.begin()).mapped());
    held.unlock();
    try {
      job.deliver(find(job));
    } catch (const std::runtime_error&) {
      // Hints are not worth a complaint, say of a full disk.
    }
    held.lock();
  }
}

std::vector<support::Message> RemarkFinder::find(const Job& job) {
  ScratchFolder scratch(cleanup_);
  std::string folder = std::filesystem::path(job.path).parent_path() / ".";
  Command command = {{ownExecutable(), "-iquote", folder}};
  append(command.words, job.flags);
  append(command.words, {"-O2", "-w", "--remarks", "--emit=ir", "-fno-diagnostics-color", "-o", "/dev/null", "-x",
                         std::string(nameOf(job.language)), "-"});
  command.input = scratch.write("source", job.text);

  std::vector<support::Message> remarks;
  for (const std::string& line : splitLines(runCaptured(cleanup_, command, timeLimit).errors)) {
    support::Message remark = {support::Severity::Remark, job.path, 0, 0, ""};
    int start = 0;
    std::sscanf(line.c_str(), "<stdin>:%u:%u: remark: %n", &remark.line, &remark.column, &start);
    remark.text = line.substr(start);
    if (start > 0 && remark.line > 0) remarks.push_back(std::move(remark));
  }
  return remarks;
}

}  // namespace driver::lsp
