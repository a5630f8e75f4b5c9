#include "driver/system/messages.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "driver/system/files.h"

namespace driver {

bool wantsColour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  return isatty(descriptor) != 0 && (refusal == nullptr || *refusal == '\0');
}

void printMessage(std::string_view kind, std::string_view text) {
  if (wantsColour(STDERR_FILENO)) {
    printError(fmt::format("\x1b[1msinter:\x1b[0m \x1b[1;31m{}:\x1b[0m {}\n", kind, text));
  } else {
    printError(fmt::format("sinter: {}: {}\n", kind, text));
  }
}

}  // namespace driver
