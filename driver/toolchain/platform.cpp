#include "driver/toolchain/platform.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.h"

namespace driver {
namespace {

#ifdef __aarch64__
constexpr std::string_view hostName = "aarch64";
#else
constexpr std::string_view hostName = "x86_64";
#endif

}  // namespace

bool Platform::isHost() const {
  return name == hostName;
}

bool Platform::hasMarch(std::string_view march) const {
  return !march.empty() && std::ranges::find(marches, march) != marches.end();
}

const Platform& hostPlatform() {
  return findPlatform(hostName);
}

const Platform& findPlatform(std::string_view name) {
  std::string_view architecture = name.substr(0, name.find("-"));
  bool isLinux = architecture == name || name.ends_with("-linux") || name.ends_with("-linux-gnu");
  for (const Platform& platform : platforms) {
    if (isLinux && (architecture == platform.name || architecture == platform.alias)) return platform;
  }
  throw support::UserError(
      fmt::format("unknown target '{}'; the targets are x86_64, aarch64 and riscv64, on Linux", name));
}

}  // namespace driver
