#include <malloc.h>

#include "driver/build.h"
#include "driver/compile/stages.h"
#include "driver/debug/bisect.h"
#include "driver/lsp/server.h"
#include "driver/options/options.h"
#include "driver/options/words.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/supervisor.h"
#include "driver/testing/runner.h"

namespace driver {
namespace {

int dispatch(const Options& options, Session& session) {
  if (options.help) {
    printOutput(helpText());
  } else if (options.version || (options.verbose && options.inputs.empty() && !options.lsp && options.query.empty())) {
    printOutput("sinter " SINTER_VERSION "\n");
  } else if (options.listPasses) {
    printOutput(StageList().describe(options.passes));
  } else if (options.lsp) {
    return serveEditor(options, session);
  } else if (options.bisect) {
    return bisect(options, session);
  } else {
    return options.test ? runTests(options, session.cleanup) : build(options, session);
  }
  return 0;
}

/// Left alone, malloc grows a thread's heap with a system call for each page, hands memory back between passes,
/// and reuses the small pieces of a freed parse tree, which scatters the IR all over the heap.
void tuneAllocator() {
  constexpr int stepBytes = 16 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, stepBytes);
  mallopt(M_MMAP_THRESHOLD, 2 * stepBytes);
  mallopt(M_TRIM_THRESHOLD, 16 * stepBytes);
}

}  // namespace
}  // namespace driver

int main(int argc, char** argv) {
  driver::tuneAllocator();
  driver::supervise([&](driver::Session& session) {
    return driver::dispatch(driver::parseOptions(driver::expandResponseFiles({argv + 1, argv + argc})), session);
  });
}
